#include "mbed.h"
