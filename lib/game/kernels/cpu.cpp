#include "game/kernels/cpu.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <iterator>
#include <numbers>

#include "core/simd.h"
#include "game/kernels/all.h"
#include "nn/backend/cpu/cpu_backend.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "game/kernels/cpu.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wordlaws::nn::HWY_NAMESPACE {

// clang-format off
#include "nn/backend/cpu/row-inl.h"
#include "game/kernels/all-inl.h"
#include "nn/backend/cpu/table-inl.h"
// clang-format on

CpuKernels game_kernels() { return compile(kGameKernels); }

}  // namespace wordlaws::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
std::unique_ptr<wordlaws::nn::Backend> wordlaws::make_cpu_backend() {
  using namespace nn;
  return nn::make_cpu_backend(WL_CHOOSE_SIMD(game_kernels)());
}
#endif
