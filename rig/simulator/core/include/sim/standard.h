// The parts of the C++ library that the boards' Arduino.h brings along. They are slow to compile,
// so only a sketch that mentions `std` gets them.
#pragma once

#include "c-library.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <tuple>
#include <utility>
