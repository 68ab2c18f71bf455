// cuBLAS's product as plain loops, by the definition in its manual.
#pragma once

#include "cuda_runtime.h"

enum cublasStatus_t { CUBLAS_STATUS_SUCCESS, CUBLAS_STATUS_INVALID_VALUE };
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T };
enum cudaDataType { CUDA_R_32F, CUDA_R_16BF };
enum { CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT, CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION };
using cublasHandle_t = struct EmulatedBlas*;

inline const char* cublasGetStatusString(cublasStatus_t /*status*/) { return "invalid or misaligned value"; }
cublasStatus_t cublasCreate(cublasHandle_t* handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
inline cublasStatus_t cublasSetWorkspace(cublasHandle_t /*handle*/, void* /*memory*/, std::size_t /*size*/) {
  return CUBLAS_STATUS_SUCCESS;
}
inline cublasStatus_t cublasSetMathMode(cublasHandle_t /*handle*/, int /*mode*/) { return CUBLAS_STATUS_SUCCESS; }

// C = α op(A) op(B) + β C, all stored by columns. C is not read if β is 0. Unlike cuBLAS, which would only be slow, it
// refuses a matrix whose columns are not aligned to 16 bytes.
cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k,
                            const float* alpha, const void* a, cudaDataType a_type, int lda, const void* b,
                            cudaDataType b_type, int ldb, const float* beta, void* c, cudaDataType c_type, int ldc,
                            int compute, int algorithm);
