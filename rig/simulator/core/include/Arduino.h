// What every sketch sees. `flavour.h` comes from the folder of the board's core, and
// `pins_arduino.h` is generated from the board's data.
#pragma once

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef SIM_WITH_STD
#include "sim/standard.h"
#endif

#include "avr/pgmspace.h"
#include "flavour.h"
#include "pins_arduino.h"
#include "sim/functions.h"
#include "sim/helpers.h"

#ifdef __cplusplus
#include "HardwareSerial.h"
#include "sim/hot.h"
#endif

#include "binary.h"
