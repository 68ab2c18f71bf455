#include <cmath>

#include "core/sampling.h"
#include "nn/cuda/launch.h"

namespace wordlaws::nn::cuda {
namespace {

#include "nn/cuda/row-inl.h"
#include "nn/kernels/all-inl.h"

template <class Kernel>
__global__ void __launch_bounds__(kLargestTeam) run_rows(const __grid_constant__ Kernel kernel, int begin, int count) {
  const int row = static_cast<int>(kIsScalar<Kernel> ? blockIdx.x * blockDim.x + threadIdx.x : blockIdx.x);
  if (row < count) run(kernel, Row{begin + row, row});
}

template <class Kernel>
cudaError_t launch_rows(const Kernel& kernel, int begin, int count, int team, cudaStream_t stream) {
  if constexpr (kHasBody<Kernel>) {
    cudaLaunchConfig_t shape{};
    shape.gridDim = dim3(kIsScalar<Kernel> ? (count + team - 1) / team : count);
    shape.blockDim = dim3(team);
    shape.stream = stream;
    return cudaLaunchKernelEx(&shape, run_rows<Kernel>, kernel, begin, count);
  } else {
    return cudaSuccess;
  }
}

}  // namespace

cudaError_t launch(const Op& kernel, int begin, int end, int team, cudaStream_t stream) {
  return std::visit([&](const auto& chosen) { return launch_rows(chosen, begin, end - begin, team, stream); }, kernel);
}

}  // namespace wordlaws::nn::cuda
