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

#ifdef __cplusplus
#include <initializer_list>
#include <new>
#endif

#ifdef SIM_WITH_STD
#include "sim/standard.h"
#endif

// As in gcc, where it also passes for an integer.
#ifdef __cplusplus
#undef NULL
#define NULL __null
#endif

#include "avr/pgmspace.h"
#include "flavour.h"
#include "pins_arduino.h"
#include "sim/functions.h"
#include "sim/helpers.h"

#ifdef __cplusplus
#include "HardwareSerial.h"
#include "sim/fill.h"
#include "sim/hot.h"
#endif

#include "binary.h"
