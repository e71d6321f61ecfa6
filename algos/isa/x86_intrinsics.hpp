// The intrinsics of the instruction sets that are switched on. <immintrin.h> declares those of AVX-512 in any
// case, and takes longer to read than many a module takes to compile.
#pragma once

#if defined(__AVX512F__)
#include <immintrin.h>
#else
#include <smmintrin.h>
#include <wmmintrin.h>

#if defined(__AVX2__) && !defined(_IMMINTRIN_H_INCLUDED) && !defined(__IMMINTRIN_H)
// The parts look for the guard of the whole, under GCC's name or under Clang's.
#define _IMMINTRIN_H_INCLUDED  // NOLINT(bugprone-reserved-identifier)
#define __IMMINTRIN_H          // NOLINT(bugprone-reserved-identifier)
#include <avxintrin.h>

#include <avx2intrin.h>
#undef _IMMINTRIN_H_INCLUDED
#undef __IMMINTRIN_H
#endif
#endif
