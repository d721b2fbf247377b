// The core is one translation unit, because each run of the compiler has a fixed cost.
#include <Arduino.h>

#include "host.h"

#include "main.cpp"
#include "numbers.cpp"
#include "ports.cpp"
#include "string.cpp"
#include "wiring.cpp"
