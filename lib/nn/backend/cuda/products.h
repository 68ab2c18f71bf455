// Matrix products on cuBLAS.
#pragma once

#include "nn/backend.h"
#include "nn/backend/cuda/runtime.h"

namespace wordlaws::nn::cuda {

// cuBLAS reads the weights where they lie in the arena.
struct CudaWeights final : PackedWeights {
  explicit CudaWeights(const WeightShape& given) : shape(given) {}
  WeightShape shape;
  Matrix values;
};

class Blas {
 public:
  // With a workspace for each stream, a product gives the same bits whatever other streams do.
  static constexpr std::size_t kWorkspaceSize = 32 << 20;
  Blas(cudaStream_t stream, void* workspace);

  void multiply(const Multiply& op, int begin, int end) const;
  void add(const OuterProducts& products, int begin, int end) const;

 private:
  Owned<cublasHandle_t, cublasDestroy> handle_;
};

}  // namespace wordlaws::nn::cuda
