// As much of CUDA as the back end uses, on the processor, so that its own sources can be tested where there is no GPU.
//
// A block's threads take turns, in a shuffled order, each running until its next barrier, so a missing barrier gives
// wrong results here, even where a GPU's lockstep would hide it. A stream does nothing until the host waits for it, so
// a missing wait does too. It says nothing of nvcc, cuBLAS itself, or speed.
//
// If EMULATED_COUNTS names a file, each synchronisation of a stream, such as the one that ends a training step, appends
// a line to it: the launches, the products and the waits since the last one.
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
#define __launch_bounds__(...)
#define __shared__ thread_local

struct dim3 {
  dim3() = default;
  explicit dim3(unsigned columns, unsigned rows = 1) : x(columns), y(rows) {}
  unsigned x = 1, y = 1;
};
extern thread_local dim3 threadIdx, blockIdx, blockDim, gridDim;
// It is small, since each thread costs time: 4, in blocks of up to 2 warps. With EMULATED_WARP=32 both are as on a GPU.
extern const int warpSize;

inline float __uint_as_float(unsigned bits) { return std::bit_cast<float>(bits); }
inline float __fdividef(float a, float b) { return a / b; }
#define __expf std::exp

void __syncthreads();
int __syncthreads_or(int value);
void __syncwarp(unsigned mask);
inline void __threadfence() {}
inline unsigned atomicInc(unsigned* counter, unsigned most) {
  const unsigned old = *counter;
  *counter = old >= most ? 0 : old + 1;
  return old;
}

inline int emulated_thread() { return static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x); }

template <class T>
T value_of_thread(unsigned mask, T own, int thread) {
  __shared__ std::array<T, 1024> posted;
  posted[emulated_thread()] = own;
  __syncwarp(mask);
  const T found = posted[thread];
  __syncwarp(mask);
  return found;
}
template <class T>
T __shfl_sync(unsigned mask, T value, int lane, int width) {
  return value_of_thread(mask, value, emulated_thread() / width * width + lane);
}
template <class T>
T __shfl_xor_sync(unsigned mask, T value, int gap) {
  return value_of_thread(mask, value, emulated_thread() ^ gap);
}
template <class T>
T __shfl_up_sync(unsigned mask, T value, int gap, int width) {
  return value_of_thread(mask, value, emulated_thread() - (emulated_thread() % width >= gap ? gap : 0));
}

enum cudaError_t { cudaSuccess, cudaErrorMemoryAllocation, cudaErrorInvalidConfiguration, cudaErrorNotReady };
enum cudaDeviceAttr {
  cudaDevAttrComputeCapabilityMajor,
  cudaDevAttrWarpSize,
  cudaDevAttrMaxThreadsPerBlock,
  cudaDevAttrMultiProcessorCount
};
enum { cudaMemcpyDefault, cudaStreamNonBlocking, cudaHostAllocMapped };
using cudaStream_t = struct EmulatedStream*;
using cudaEvent_t = struct EmulatedEvent*;
struct cudaLaunchConfig_t {
  dim3 gridDim, blockDim;
  std::size_t dynamicSmemBytes;
  cudaStream_t stream;
};

// These put work on a stream, and count it.
cudaError_t queue_grid(const cudaLaunchConfig_t& shape, std::function<void()> thread);
void queue_product(cudaStream_t stream, std::function<void()> product);
// This is the shared memory whose size a launch gives, and the most that there can be of it.
char* dynamic_shared_memory();
inline constexpr std::size_t kMostDynamicSharedMemory = 48 << 10;

template <class Kernel, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* shape, Kernel kernel, const Arguments&... arguments) {
  return queue_grid(*shape, [=] { kernel(arguments...); });
}

inline const char* cudaGetErrorString(cudaError_t /*status*/) { return "invalid configuration"; }
cudaError_t cudaGetDeviceCount(int* count);
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr name, int device);

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, int flags);
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamQuery(cudaStream_t stream);

cudaError_t cudaEventCreate(cudaEvent_t* event);
cudaError_t cudaEventDestroy(cudaEvent_t event);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream);
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end);

cudaError_t cudaMemGetInfo(std::size_t* unused, std::size_t* total);
cudaError_t cudaMalloc(void** memory, std::size_t size);
cudaError_t cudaFree(void* memory);
inline cudaError_t cudaHostAlloc(void** memory, std::size_t size, int /*flags*/) { return cudaMalloc(memory, size); }
inline cudaError_t cudaFreeHost(void* memory) { return cudaFree(memory); }
cudaError_t cudaMemsetAsync(void* to, int byte, std::size_t size, cudaStream_t stream);
cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t size, int kind, cudaStream_t stream);
