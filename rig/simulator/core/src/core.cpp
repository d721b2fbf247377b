// The core is one translation unit, because each run of the compiler has a fixed cost.
#include <Arduino.h>

#include "host.h"

#include "analog.cpp"
#include "numbers.cpp"
#include "ports.cpp"
#include "stream.cpp"
#include "string.cpp"
#include "wiring.cpp"

// Last, since it calls into the others.
#include "main.cpp"
