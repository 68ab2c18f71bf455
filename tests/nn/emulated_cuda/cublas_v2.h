// cuBLAS's product as plain loops, by the definition in its manual.
#pragma once

#include <cstdint>

#include "cuda_runtime.h"

enum cublasStatus_t { CUBLAS_STATUS_SUCCESS, CUBLAS_STATUS_INVALID_VALUE };
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T };
enum cudaDataType { CUDA_R_32F, CUDA_R_16BF };
enum { CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT };
using cublasHandle_t = struct EmulatedBlas*;

inline const char* cublasGetStatusString(cublasStatus_t /*status*/) { return "invalid value"; }
inline cublasStatus_t cublasCreate(cublasHandle_t* /*handle*/) { return CUBLAS_STATUS_SUCCESS; }
inline cublasStatus_t cublasDestroy(cublasHandle_t /*handle*/) { return CUBLAS_STATUS_SUCCESS; }
inline cublasStatus_t cublasSetStream(cublasHandle_t /*handle*/, cudaStream_t /*stream*/) {
  return CUBLAS_STATUS_SUCCESS;
}

// C = α op(A) op(B) + β C, all stored by columns. C is not read if β is 0.
inline cublasStatus_t cublasGemmEx(cublasHandle_t /*handle*/, cublasOperation_t op_a, cublasOperation_t op_b, int m,
                                   int n, int k, const float* alpha, const void* a, cudaDataType a_type, int lda,
                                   const void* b, cudaDataType b_type, int ldb, const float* beta, void* c,
                                   cudaDataType c_type, int ldc, int /*compute*/, int /*algorithm*/) {
  if (a_type != b_type || c_type != CUDA_R_32F || lda < (op_a == CUBLAS_OP_N ? m : k) ||
      ldb < (op_b == CUBLAS_OP_N ? k : n) || ldc < m) {
    return CUBLAS_STATUS_INVALID_VALUE;
  }
  const auto entry = [&](const void* matrix, cublasOperation_t op, int stride, int row, int column) {
    const int at = op == CUBLAS_OP_N ? row + column * stride : column + row * stride;
    return a_type == CUDA_R_32F ? static_cast<const float*>(matrix)[at]
                                : __uint_as_float(unsigned{static_cast<const std::uint16_t*>(matrix)[at]} << 16);
  };
  for (int column = 0; column < n; ++column) {
    for (int row = 0; row < m; ++row) {
      float sum = 0;
      for (int i = 0; i < k; ++i) sum += entry(a, op_a, lda, row, i) * entry(b, op_b, ldb, i, column);
      float& result = static_cast<float*>(c)[row + column * ldc];
      result = *alpha * sum + (*beta != 0 ? *beta * result : 0);
    }
  }
  return CUBLAS_STATUS_SUCCESS;
}
