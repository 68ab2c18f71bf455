#pragma once

#include <cuda_runtime.h>

#include "nn/kernels.h"

namespace wordlaws::nn::cuda {

inline constexpr int kLargestTeam = 512;

// Queues a kernel on rows [begin, end), with `team` threads for each that is not scalar. Local matrices start at
// `begin`.
cudaError_t launch(const Op& kernel, int begin, int end, int team, cudaStream_t stream);

}  // namespace wordlaws::nn::cuda
