// The values that one thread of a GPU takes from a row at once, and how they are loaded and stored.
#pragma once

#include <cuda_bf16.h>

#include "nn/backend/cuda/teams.h"

namespace wordlaws::nn::cuda {

template <int kWidth>
struct alignas(4 * kWidth) Vector {
  Vector() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): formulas mix vectors and numbers.
  __device__ Vector(float value) {
    for (float& each : at) each = value;
  }

  template <class Function>
  WL_KERNEL Vector map(Vector a, Vector b, Function function) {
    for (int i = 0; i < kWidth; ++i) a.at[i] = function(a.at[i], b.at[i]);
    return a;
  }
  template <class Function>
  __device__ float fold(Function function) const {
    float folded = at[0];
    for (int i = 1; i < kWidth; ++i) folded = function(folded, at[i]);
    return folded;
  }

  friend __device__ Vector operator+(Vector a, Vector b) {
    return map(a, b, [](float x, float y) { return x + y; });
  }
  friend __device__ Vector operator-(Vector a, Vector b) {
    return map(a, b, [](float x, float y) { return x - y; });
  }
  friend __device__ Vector operator*(Vector a, Vector b) {
    return map(a, b, [](float x, float y) { return x * y; });
  }
  // This and exp are the hardware's own, which are about as exact as the processor's exp.
  friend __device__ Vector operator/(Vector a, Vector b) {
    return map(a, b, [](float x, float y) { return __fdividef(x, y); });
  }
  friend __device__ Vector exp(Vector a) {
    return map(a, a, [](float x, float) { return __expf(x); });
  }
  friend __device__ Vector operator-(Vector a) {
    return map(a, a, [](float x, float) { return -x; });
  }
  friend __device__ Vector sqrt(Vector a) {
    return map(a, a, [](float x, float) { return sqrtf(x); });
  }
  friend __device__ Vector max(Vector a, Vector b) {
    return map(a, b, [](float x, float y) { return fmaxf(x, y); });
  }
  friend __device__ Vector where_positive(Vector test, Vector value) {
    return map(test, value, [](float x, float y) { return x > 0 ? y : 0; });
  }

  float at[kWidth];
};

// These do the same in bf16.
template <int kWidth>
struct alignas(2 * kWidth) HalfVector {
  WL_KERNEL HalfVector rounded(Vector<kWidth> values) {
    HalfVector halves;
    for (int i = 0; i < kWidth; ++i) halves.at[i] = __bfloat16_as_ushort(__float2bfloat16_rn(values.at[i]));
    return halves;
  }
  __device__ Vector<kWidth> widened() const {
    Vector<kWidth> values;
    for (int i = 0; i < kWidth; ++i) values.at[i] = __uint_as_float(unsigned{at[i]} << 16);
    return values;
  }

  std::uint16_t at[kWidth];
};

}  // namespace wordlaws::nn::cuda
