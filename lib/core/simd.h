// Chooses among the copies of a function that Highway compiled for each instruction set.
// Highway's own dispatch needs libhwy, which spends 2 to 15 ms timing the clock whenever it is loaded.
#pragma once

namespace wordlaws {

enum class Simd { kPortable, kAvx2, kAvx512 };

// Returns the best level that the processor has, or less if WORDLAWS_SIMD says `portable` or `avx2`.
Simd simd_level();

template <class Function>
Function choose_simd(Function portable, Function avx2, Function avx512) {
  if (avx512 != nullptr && simd_level() >= Simd::kAvx512) return avx512;
  if (avx2 != nullptr && simd_level() >= Simd::kAvx2) return avx2;
  return portable;
}

}  // namespace wordlaws

// This goes in the HWY_ONCE part of a file that includes hwy/foreach_target.h.
#define WL_CHOOSE_SIMD(function)                                     \
  ::wordlaws::choose_simd<decltype(&HWY_STATIC_DISPATCH(function))>( \
      &HWY_STATIC_DISPATCH(function), HWY_CHOOSE_AVX2(function), HWY_CHOOSE_AVX3(function))
