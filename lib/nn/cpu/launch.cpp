#include "nn/cpu/launch.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <iterator>
#include <numbers>

#include "core/sampling.h"
#include "core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nn/cpu/launch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wordlaws::nn::HWY_NAMESPACE {

#include "nn/cpu/row-inl.h"
#include "nn/kernels/all-inl.h"

template <class Kernel>
HWY_NOINLINE void run_rows(const Kernel& arguments, int begin, int end, int local_begin) {
  if constexpr (kHasBody<Kernel>) {
    const Kernel kernel = arguments;  // a copy that no store can alias
    for (int row = begin; row < end; ++row) run(kernel, Row{row, row - begin + local_begin});
  }
}

void run_kernel(const Op& op, int begin, int end, int local_begin) {
  std::visit([&](const auto& kernel) { run_rows(kernel, begin, end, local_begin); }, op);
}

}  // namespace wordlaws::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void wordlaws::nn::launch(const Op& kernel, int begin, int end, int local_begin) {
  WL_CHOOSE_SIMD(run_kernel)(kernel, begin, end, local_begin);
}
#endif
