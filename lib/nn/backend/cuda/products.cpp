#include "nn/backend/cuda/products.h"

#include "nn/backend/cuda/launch.h"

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

// Computes C = A B or C += A B, with C of m × n. CUBLAS_COMPUTE_32F sums in f32, and does not round f32 operands to
// TF32.
void product(cublasHandle_t handle, int m, int n, int k, const Operand& a, const Operand& b, const Operand& c,
             bool accumulate) {
  const float one = 1, kept = accumulate ? 1 : 0;
  check(cublasGemmEx(handle, a.operation, b.operation, m, n, k, &one, a.data, a.type, a.stride, b.data, b.type,
                     b.stride, &kept, c.data, c.type, c.stride, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
}

}  // namespace

Blas::Blas(cudaStream_t stream, void* workspace) {
  cublasHandle_t handle = nullptr;
  check(cublasCreate(&handle));
  handle_.reset(handle);
  check(cublasSetStream(handle, stream));
  check(cublasSetWorkspace(handle, workspace, kWorkspaceSize));
  // Partial sums stay in f32 even if the result is bf16.
  check(cublasSetMathMode(handle, CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION));
}

// Computes yᵀ = W xᵀ, or backward yᵀ = Wᵀ xᵀ.
void Blas::multiply(const Multiply& op, int begin, int end) const {
  const auto& weights = *static_cast<const CudaWeights*>(op.weights);
  const WeightShape& shape = weights.shape;
  constexpr int kUnit = kCudaLayout.spare_rows;
  const int rows = (end - begin + kUnit - 1) / kUnit * kUnit;
  product(handle_.get(), op.backward ? shape.inputs : shape.outputs, rows, op.backward ? shape.outputs : shape.inputs,
          {weights.values, 0, op.backward ? CUBLAS_OP_N : CUBLAS_OP_T}, {op.x, begin}, {op.y, begin}, op.accumulate);
}

// Computes sumsᵀ += xᵀ dy.
void Blas::add(const OuterProducts& products, int begin, int end) const {
  product(handle_.get(), products.inputs, products.outputs, end - begin, {products.x, begin},
          {products.dy, begin, CUBLAS_OP_T}, {products.sums, 0}, /*accumulate=*/true);
}

}  // namespace wordlaws::nn::cuda
