// How the GPU's back end launches kernels that it knows only as operations.
#pragma once

#include <cuda_runtime.h>

#include <span>
#include <typeindex>
#include <vector>

#include "nn/backend.h"

namespace wordlaws::nn::cuda {

// cuBLAS is fast on rows that are aligned to 16 bytes. It plans anew for each number of rows, so those are rounded up.
inline constexpr Layout kCudaLayout{
    .alignment = 8, .spare_rows = 128, .slot_per_child = true, .rounds_products = true, .sums_by_product = true};

// This is a kernel that is to run on rows [begin, begin + count). Its local matrices start at `begin`.
struct Launch {
  Op kernel;
  int begin, count;
};

struct Target {
  cudaStream_t stream;
  int warp, largest_block, multiprocessors;
  unsigned* finished_blocks;  // It is on the device, and is 0 between launches.
};

// Launches one kernel, or several as one. table.h makes these.
struct Launcher {
  std::vector<std::type_index> kernels;
  cudaError_t (*launch)(std::span<const Launch> launches, const Target& target);
};

// Throws Error if there is no GPU that can be used.
std::unique_ptr<Backend> make_backend(std::vector<Launcher> launchers);

}  // namespace wordlaws::nn::cuda
