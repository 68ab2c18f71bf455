#include "nn/cuda/products.h"

#include "core/error.h"

namespace wordlaws::nn::cuda {
namespace {

// cuBLAS takes matrices by columns, and so sees each of ours transposed.
struct Operand {
  Operand(const Matrix& matrix, int row, cublasOperation_t use = CUBLAS_OP_N)
      : data(matrix.address(matrix.local ? 0 : row)),
        stride(matrix.stride),
        type(matrix.precision == Precision::kBf16 ? CUDA_R_16BF : CUDA_R_32F),
        operation(use) {}
  void* data;
  int stride;
  cudaDataType type;
  cublasOperation_t operation;
};

// C = A B or C += A B, with C of m × n. CUBLAS_COMPUTE_32F sums in f32, and does not round f32 operands to TF32.
void product(cublasHandle_t handle, int m, int n, int k, const Operand& a, const Operand& b, const Operand& c,
             bool accumulate) {
  const float one = 1, kept = accumulate ? 1 : 0;
  check(cublasGemmEx(handle, a.operation, b.operation, m, n, k, &one, a.data, a.type, a.stride, b.data, b.type,
                     b.stride, &kept, c.data, c.type, c.stride, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
}

}  // namespace

void check(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) throw Error(std::string("cuBLAS failed: ") + cublasGetStatusString(status));
}

void CudaWeights::refresh(Backend& backend) const {
  if (operand_.data != shape_.values.data)
    backend.run(Work::kVector, 0, shape_.outputs, {Copy{shape_.values, operand_, shape_.inputs}});
}

// yᵀ = W xᵀ, or backward Wᵀ xᵀ.
void CudaWeights::multiply(const Multiply& op, int begin, int end) const {
  product(handle_, op.backward ? shape_.inputs : shape_.outputs, end - begin,
          op.backward ? shape_.outputs : shape_.inputs, {operand_, 0, op.backward ? CUBLAS_OP_N : CUBLAS_OP_T},
          {op.x, begin}, {op.y, begin}, op.accumulate);
}

// gradientᵀ += xᵀ dy.
void CudaWeights::add_gradient(const Matrix& dy, const Matrix& x, int begin, int end) {
  if (begin >= end) return;
  product(handle_, shape_.inputs, shape_.outputs, end - begin, {x, begin}, {dy, begin, CUBLAS_OP_T},
          {shape_.gradient, 0},
          /*accumulate=*/true);
}

}  // namespace wordlaws::nn::cuda
