// What every sketch sees. `flavour.h` comes from the folder of the board's core, and
// `pins_arduino.h` is generated from the board's data.
#pragma once

#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#include <time.h>

#ifdef __cplusplus
#include <initializer_list>
#include <new>
#endif

#ifdef SIM_WITH_STD
#include "sim/standard.h"
#endif

// The boards' C library leaves these names to the sketch.
#undef HUGE
#undef PAGESIZE
#undef PAGE_SIZE

#include "avr/pgmspace.h"
#include "flavour.h"
#include "pins_arduino.h"
#include "sim/functions.h"
#include "sim/helpers.h"

#ifdef __cplusplus
// As sim/prefix.h does for the C++ library.
#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))
#include "HardwareSerial.h"
#include "sim/fill.h"
#include "sim/hot.h"
#pragma clang attribute pop
#endif

#include "binary.h"
