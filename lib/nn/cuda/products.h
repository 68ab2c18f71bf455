// Matrix products on cuBLAS.
#pragma once

#include <cublas_v2.h>

#include "nn/backend.h"

namespace wordlaws::nn::cuda {

// Throws Error unless it is success.
void check(cublasStatus_t status);

class CudaWeights final : public Weights {
 public:
  // `operand` holds the values in the shape's precision.
  CudaWeights(cublasHandle_t handle, const WeightShape& shape, const Matrix& operand)
      : handle_(handle), shape_(shape), operand_(operand) {}

  // Brings the operand up to date, if it is not the values themselves.
  void refresh(Backend& backend) const;
  void multiply(const Multiply& op, int begin, int end) const;
  void add_gradient(const Matrix& dy, const Matrix& x, int begin, int end) override;

 private:
  cublasHandle_t handle_;
  WeightShape shape_;
  Matrix operand_;
};

}  // namespace wordlaws::nn::cuda
