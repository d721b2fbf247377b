// Comes before every source file. The boards' compilers make the 32-bit types `long`, which
// decides between overloads, and in templates such as std::min.
#pragma once

typedef long int32_t;
typedef unsigned long uint32_t;
#define __DEFINED_int32_t
#define __DEFINED_uint32_t
