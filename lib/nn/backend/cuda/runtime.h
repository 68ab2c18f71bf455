// CUDA's errors as exceptions, and its handles as owners.
#pragma once

#include <cublas_v2.h>
#include <cuda_runtime.h>

#include <memory>

#include "core/error.h"

namespace wordlaws::nn::cuda {

inline void check(cudaError_t status) {
  if (status == cudaErrorMemoryAllocation)
    throw Error("the GPU is out of memory; free it, or lower --batch, --hidden, or with --seeds --threads");
  if (status != cudaSuccess) throw Error(std::string("CUDA failed: ") + cudaGetErrorString(status));
}

inline void check(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) throw Error(std::string("cuBLAS failed: ") + cublasGetStatusString(status));
}

template <auto kRelease>
struct Release {
  void operator()(auto* resource) const { kRelease(resource); }
};
template <class Handle, auto kRelease>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release<kRelease>>;

}  // namespace wordlaws::nn::cuda
