// Comes before every source file.
#pragma once

// The boards' compilers make these `long`, which matters to overloads and to std::min.
typedef long int32_t;
typedef unsigned long uint32_t;
#define __DEFINED_int32_t
#define __DEFINED_uint32_t

// Code without debug lines of its own counts, once inlined, as the line that called it. This marks
// nearly every function of the C++ library so.
#if __has_include(<__config>)
#include <__config>
#undef _LIBCPP_HIDDEN
#define _LIBCPP_HIDDEN __attribute__((visibility("hidden"), nodebug))
#endif
