// As much of CUDA as the back end uses, on the processor, so that its own sources can be tested where there is no GPU.
// A block's threads take turns, in a shuffled order, each running until its next barrier; so a missing barrier gives
// wrong results here, even where a GPU's lockstep would hide it. It says nothing of nvcc, cuBLAS itself, or speed.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <functional>

#define __device__
#define __global__
#define __grid_constant__
#define __forceinline__ inline
#define __launch_bounds__(threads)
#define __shared__ static thread_local

struct dim3 {
  dim3() = default;
  explicit dim3(unsigned count) : x(count) {}
  unsigned x = 1;
};
extern thread_local dim3 threadIdx, blockIdx, blockDim;
// Small, since each thread costs time: 4, in blocks of up to 3 warps. With EMULATED_WARP=32 both are as on a GPU.
extern const int warpSize;

void __syncthreads();
inline unsigned __float_as_uint(float value) { return std::bit_cast<unsigned>(value); }
inline float __uint_as_float(unsigned bits) { return std::bit_cast<float>(bits); }

// All warps of our kernels shuffle together, so the block's barrier can stand for the warp's.
template <class T>
T value_of_thread(T own, unsigned thread) {
  __shared__ std::array<T, 1024> posted;
  posted[threadIdx.x] = own;
  __syncthreads();
  const T found = posted[thread];
  __syncthreads();
  return found;
}
template <class T>
T __shfl_xor_sync(unsigned /*mask*/, T value, int gap) {
  return value_of_thread(value, threadIdx.x ^ gap);
}
template <class T>
T __shfl_up_sync(unsigned /*mask*/, T value, int gap) {
  return value_of_thread(value, threadIdx.x - (static_cast<int>(threadIdx.x) % warpSize >= gap ? gap : 0));
}

enum cudaError_t { cudaSuccess, cudaErrorMemoryAllocation, cudaErrorInvalidConfiguration };
enum cudaDeviceAttr { cudaDevAttrComputeCapabilityMajor, cudaDevAttrWarpSize, cudaDevAttrMaxThreadsPerBlock };
enum { cudaMemcpyDefault, cudaStreamNonBlocking };
using cudaStream_t = struct EmulatedStream*;
struct cudaLaunchConfig_t {
  dim3 gridDim, blockDim;
  cudaStream_t stream;
};

cudaError_t run_grid(const cudaLaunchConfig_t& shape, const std::function<void()>& thread);
template <class Kernel, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* shape, Kernel kernel, const Arguments&... arguments) {
  return run_grid(*shape, [&] { kernel(arguments...); });
}

inline const char* cudaGetErrorString(cudaError_t /*status*/) { return "invalid configuration"; }
inline cudaError_t cudaGetDeviceCount(int* count) { return *count = 1, cudaSuccess; }
inline cudaError_t cudaStreamCreateWithFlags(cudaStream_t* /*stream*/, int /*flags*/) { return cudaSuccess; }
inline cudaError_t cudaStreamDestroy(cudaStream_t /*stream*/) { return cudaSuccess; }
inline cudaError_t cudaStreamSynchronize(cudaStream_t /*stream*/) { return cudaSuccess; }
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr name, int device);
cudaError_t cudaMemGetInfo(std::size_t* unused, std::size_t* total);
cudaError_t cudaMalloc(void** memory, std::size_t size);
cudaError_t cudaFree(void* memory);
cudaError_t cudaMemsetAsync(void* to, int byte, std::size_t size, cudaStream_t stream);
cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t size, int kind, cudaStream_t stream);
