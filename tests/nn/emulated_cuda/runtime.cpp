// Streams, events and memory.
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <vector>

#include "blocks.h"

struct EmulatedStream {
  void wait() {
    for (const auto& work : queue) work();
    queue.clear();
    ++waits;
  }

  std::vector<std::function<void()>> queue;
  int launches = 0, products = 0, waits = 0;
};

struct EmulatedEvent {
  std::chrono::steady_clock::time_point time;
};

namespace {
constexpr std::size_t kMemory = 4'000'000'000;
}

cudaError_t queue_grid(const cudaLaunchConfig_t& shape, std::function<void()> thread) {
  const auto size = static_cast<int>(shape.blockDim.x * shape.blockDim.y);
  if (shape.gridDim.x == 0 || size == 0 || size > largest_block() || shape.dynamicSmemBytes > kMostDynamicSharedMemory)
    return cudaErrorInvalidConfiguration;
  ++shape.stream->launches;
  shape.stream->queue.emplace_back([shape, thread = std::move(thread)] { run_grid(shape, thread); });
  return cudaSuccess;
}

void queue_product(cudaStream_t stream, std::function<void()> product) {
  ++stream->products;
  stream->queue.push_back(std::move(product));
}

cudaError_t cudaGetDeviceCount(int* count) {
  *count = 1;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr name, int /*device*/) {
  const std::array values{8, warpSize, largest_block(), 3};
  *value = values.at(name);
  return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, int /*flags*/) {
  *stream = new EmulatedStream();
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  delete stream;
  return cudaSuccess;
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  stream->wait();
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  stream->wait();
  if (const char* path = std::getenv("EMULATED_COUNTS"))
    std::ofstream(path, std::ios::app) << stream->launches << '\t' << stream->products << '\t' << stream->waits << '\n';
  *stream = {};
  return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  *event = new EmulatedEvent();
  return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  delete event;
  return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  stream->queue.emplace_back([=] { event->time = std::chrono::steady_clock::now(); });
  return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  *milliseconds = std::chrono::duration<float, std::milli>(end->time - start->time).count();
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(std::size_t* unused, std::size_t* total) {
  *unused = *total = kMemory;
  return cudaSuccess;
}

// It is exactly so large, for AddressSanitizer, and full of NaNs.
cudaError_t cudaMalloc(void** memory, std::size_t size) {
  *memory = size <= kMemory ? std::malloc(size) : nullptr;
  if (*memory == nullptr) return cudaErrorMemoryAllocation;
  std::memset(*memory, 0xFF, size);
  return cudaSuccess;
}

cudaError_t cudaFree(void* memory) {
  std::free(memory);
  return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void* to, int byte, std::size_t size, cudaStream_t stream) {
  stream->queue.emplace_back([=] { std::memset(to, byte, size); });
  return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t size, int /*kind*/, cudaStream_t stream) {
  stream->queue.emplace_back([=] { std::memcpy(to, from, size); });
  return cudaSuccess;
}
