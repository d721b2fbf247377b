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

// The C library asks which system it is on in this header alone. After it, a sketch that asks
// finds only its board.
#include <wasi/api.h>
#undef __wasi__
#undef __wasip1__
#undef __wasm
#undef __wasm__
#undef __wasm32
#undef __wasm32__
#undef __clang__
#undef __clang_major__
#undef __clang_minor__
#undef __clang_patchlevel__
#undef __clang_version__
#undef __llvm__
