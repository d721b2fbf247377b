// The C library, with the names that the boards' leaves to the sketch moved out of the way.
#pragma once

#define exp10 __exp10
#define getdate __getdate
#define getline __getline
#define pow10 __pow10
#define scalb __scalb
#define setkey __setkey
#define significand __significand
#define sincos __sincos

#include <assert.h>
#include <ctype.h>
#include <errno.h>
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

#undef exp10
#undef getdate
#undef getline
#undef pow10
#undef scalb
#undef setkey
#undef significand
#undef sincos
#undef HUGE
#undef NZERO
#undef PAGESIZE
#undef PAGE_SIZE
#undef WORD_BIT
