// The core is one translation unit, because each run of the compiler has a fixed cost.
#include <Arduino.h>

#include "host.h"

#include "main.inc"
#include "numbers.inc"
#include "ports.inc"
#include "string.inc"
#include "wiring.inc"
