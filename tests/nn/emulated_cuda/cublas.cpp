#include <numeric>
#include <vector>

#include "cublas_v2.h"
#include "cuda_bf16.h"

struct EmulatedBlas {
  cudaStream_t stream = nullptr;
};

namespace {

// It is [rows, columns] once it is transposed as its operation says.
struct Operand {
  const void* data;
  cudaDataType type;
  int stride, rows, columns;
  bool is_transposed = false;

  bool is_valid() const {
    const int size = type == CUDA_R_32F ? 4 : 2, length = is_transposed ? columns : rows;
    return stride >= length && (reinterpret_cast<std::uintptr_t>(data) | stride * size | length * size) % 16 == 0;
  }
  std::size_t place(std::size_t row, std::size_t column) const {
    return is_transposed ? column + row * stride : row + column * stride;
  }
  float get(int row, int column) const {
    if (type == CUDA_R_32F) return static_cast<const float*>(data)[place(row, column)];
    return __uint_as_float(unsigned{static_cast<const std::uint16_t*>(data)[place(row, column)]} << 16);
  }
};

void multiply(float alpha, const Operand& a, const Operand& b, float beta, const Operand& c, void* result) {
  std::vector<float> left, right(b.rows);
  for (int row = 0; row < a.rows; ++row) {
    for (int i = 0; i < a.columns; ++i) left.push_back(a.get(row, i));
  }
  for (int column = 0; column < c.columns; ++column) {
    for (int i = 0; i < b.rows; ++i) right[i] = b.get(i, column);
    for (int row = 0; row < c.rows; ++row) {
      const float sum = std::inner_product(right.begin(), right.end(), &left[row * right.size()], 0.0F);
      const float value = alpha * sum + (beta != 0 ? beta * c.get(row, column) : 0);
      if (c.type == CUDA_R_32F) {
        static_cast<float*>(result)[c.place(row, column)] = value;
      } else {
        static_cast<std::uint16_t*>(result)[c.place(row, column)] = __float2bfloat16_rn(value).bits;
      }
    }
  }
}

}  // namespace

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
  *handle = new EmulatedBlas();
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy(cublasHandle_t handle) {
  delete handle;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
  handle->stream = stream;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k,
                            const float* alpha, const void* a, cudaDataType a_type, int lda, const void* b,
                            cudaDataType b_type, int ldb, const float* beta, void* c, cudaDataType c_type, int ldc,
                            int /*compute*/, int /*algorithm*/) {
  const Operand left{a, a_type, lda, m, k, op_a == CUBLAS_OP_T}, right{b, b_type, ldb, k, n, op_b == CUBLAS_OP_T};
  const Operand result{c, c_type, ldc, m, n};
  if (a_type != b_type || (c_type != CUDA_R_32F && c_type != a_type) || !left.is_valid() || !right.is_valid() ||
      !result.is_valid()) {
    return CUBLAS_STATUS_INVALID_VALUE;
  }
  queue_product(handle->stream, [=, scale = *alpha, kept = *beta] { multiply(scale, left, right, kept, result, c); });
  return CUBLAS_STATUS_SUCCESS;
}
