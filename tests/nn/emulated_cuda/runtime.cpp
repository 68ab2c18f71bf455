#include <ucontext.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <random>
#include <vector>

#include "cuda_runtime.h"

thread_local dim3 threadIdx, blockIdx, blockDim;
const int warpSize = std::getenv("EMULATED_WARP") != nullptr ? std::atoi(std::getenv("EMULATED_WARP")) : 4;

namespace {

constexpr std::size_t kMemory = 1'000'000'000;
int largest_block() { return warpSize * (warpSize < 32 ? 3 : 32); }

struct Thread {
  ucontext_t context{};
  std::vector<char> stack = std::vector<char>(1 << 15);
  bool has_returned = false;
};

thread_local ucontext_t scheduler;
thread_local std::vector<Thread> threads(largest_block());
thread_local const std::function<void()>* body = nullptr;

void run_body() {
  (*body)();
  threads[threadIdx.x].has_returned = true;
}

void run_block(std::vector<unsigned>& order) {
  thread_local std::minstd_rand shuffler;
  for (const unsigned i : order) {
    ucontext_t& context = threads[i].context;
    getcontext(&context);
    context.uc_stack = {.ss_sp = threads[i].stack.data(), .ss_flags = 0, .ss_size = threads[i].stack.size()};
    context.uc_link = &scheduler;
    makecontext(&context, run_body, 0);
    threads[i].has_returned = false;
  }
  for (std::size_t returned = 0; returned == 0;) {
    std::shuffle(order.begin(), order.end(), shuffler);
    for (const unsigned i : order) {
      threadIdx.x = i;
      swapcontext(&scheduler, &threads[i].context);
      returned += threads[i].has_returned ? 1 : 0;
    }
    if (returned > 0 && returned < order.size()) {
      std::fputs("some threads of a block wait at a barrier that others have not met\n", stderr);
      std::abort();
    }
  }
}

}  // namespace

void __syncthreads() { swapcontext(&threads[threadIdx.x].context, &scheduler); }

cudaError_t run_grid(const cudaLaunchConfig_t& shape, const std::function<void()>& thread) {
  const auto size = static_cast<int>(shape.blockDim.x);
  if (shape.gridDim.x == 0 || size == 0 || size > largest_block()) return cudaErrorInvalidConfiguration;
  body = &thread;
  blockDim = shape.blockDim;
  std::vector<unsigned> order(size);
  std::iota(order.begin(), order.end(), 0);
  // Backwards, since the processor's back end goes forwards.
  for (blockIdx = shape.gridDim; blockIdx.x-- > 0;) run_block(order);
  return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr name, int /*device*/) {
  *value = name == cudaDevAttrWarpSize ? warpSize : name == cudaDevAttrMaxThreadsPerBlock ? largest_block() : 8;
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(std::size_t* unused, std::size_t* total) { return *unused = *total = kMemory, cudaSuccess; }

// Exactly so large, for AddressSanitizer, and full of NaNs.
cudaError_t cudaMalloc(void** memory, std::size_t size) {
  *memory = size <= kMemory ? std::malloc(size) : nullptr;
  return *memory != nullptr ? cudaMemsetAsync(*memory, 0xFF, size, nullptr) : cudaErrorMemoryAllocation;
}

cudaError_t cudaFree(void* memory) { return std::free(memory), cudaSuccess; }

cudaError_t cudaMemsetAsync(void* to, int byte, std::size_t size, cudaStream_t /*stream*/) {
  return std::memset(to, byte, size), cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t size, int /*kind*/, cudaStream_t /*stream*/) {
  return std::memcpy(to, from, size), cudaSuccess;
}
