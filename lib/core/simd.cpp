#include "core/simd.h"

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "core/error.h"

namespace wordlaws {
namespace {

Simd supported_level() {
#if defined(__x86_64__)
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("fma")) {
    return Simd::kPortable;
  }
  const bool avx512 =
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  return avx512 ? Simd::kAvx512 : Simd::kAvx2;
#else
  return Simd::kPortable;
#endif
}

Simd allowed_level() {
  const char* setting = std::getenv("WORDLAWS_SIMD");
  const std::string_view name = setting == nullptr ? "" : setting;
  if (name == "portable") return Simd::kPortable;
  if (name == "avx2") return Simd::kAvx2;
  if (name == "avx512" || name.empty()) return Simd::kAvx512;
  throw UsageError("WORDLAWS_SIMD is " + in_quotes(name) + "; use portable, avx2 or avx512");
}

}  // namespace

Simd simd_level() {
  static const Simd level = std::min(supported_level(), allowed_level());
  return level;
}

}  // namespace wordlaws
