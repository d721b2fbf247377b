// What every sketch sees. `flavour.h` and `extras.h` come from the folder of the board's core, and
// `pins_arduino.h` and `chip_pins.h` are generated from the board's data.
#pragma once
#define Arduino_h

#include "sim/c-library.h"

#ifdef __cplusplus
#include <initializer_list>
#include <new>
#endif

#include "sim/pgmspace.h"
#include "flavour.h"
#include "pins_arduino.h"
#include "sim/functions.h"
#include "sim/helpers.h"

#ifdef __cplusplus
// As sim/prefix.h does for the C++ library.
#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))
#include "HardwareSerial.h"
#include "sim/drivers.h"
#include "sim/fill.h"
#include "sim/unset.h"
#include "sim/hot.h"
#include "extras.h"
#pragma clang attribute pop
#endif

#include "binary.h"
