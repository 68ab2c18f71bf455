#include "blocks.h"

#include <ucontext.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <string>
#include <vector>

thread_local dim3 threadIdx, blockIdx, blockDim, gridDim;
const int warpSize = std::getenv("EMULATED_WARP") != nullptr ? std::stoi(std::getenv("EMULATED_WARP")) : 4;

int largest_block() { return warpSize * (warpSize < 32 ? 2 : 32); }

namespace {

// A barrier is for `count` threads from `first` on.
struct Barrier {
  int first = 0, count = 0;
  bool operator==(const Barrier&) const = default;
};

struct Thread {
  ucontext_t context{};
  std::vector<char> stack = std::vector<char>(1 << 16);
  Barrier awaited;
};

class Block {
 public:
  void run(const std::function<void()>& body) {
    body_ = &body;
    size_ = static_cast<int>(blockDim.x * blockDim.y);
    returned_ = 0;
    for (int i = 0; i < size_; ++i) {
      ucontext_t& context = threads_[i].context;
      getcontext(&context);
      context.uc_stack = {.ss_sp = threads_[i].stack.data(), .ss_flags = 0, .ss_size = threads_[i].stack.size()};
      context.uc_link = &scheduler_;
      makecontext(&context, run_thread, 0);
      ready_.push_back(i);
    }
    while (!ready_.empty()) {
      std::swap(ready_[shuffler_() % ready_.size()], ready_.back());
      const auto next = static_cast<unsigned>(ready_.back());
      ready_.pop_back();
      threadIdx = dim3(next % blockDim.x, next / blockDim.x);
      swapcontext(&scheduler_, &threads_[next].context);
    }
    if (returned_ == size_) return;
    std::fputs("some threads of a block wait at a barrier that others have not met\n", stderr);
    std::abort();
  }

  void wait_at(const Barrier& barrier) {
    if (barrier.count == 1) return;
    Thread& own = threads_[emulated_thread()];
    own.awaited = barrier;
    const auto first = threads_.begin() + barrier.first;
    if (std::all_of(first, first + barrier.count, [&](const Thread& other) { return other.awaited == barrier; })) {
      for (int i = barrier.first; i < barrier.first + barrier.count; ++i) {
        threads_[i].awaited = {};
        ready_.push_back(i);
      }
    }
    swapcontext(&own.context, &scheduler_);
  }

  int size() const { return size_; }

 private:
  static void run_thread();

  const std::function<void()>* body_ = nullptr;
  int size_ = 0, returned_ = 0;
  ucontext_t scheduler_{};
  std::vector<Thread> threads_ = std::vector<Thread>(largest_block());
  std::vector<int> ready_;
  std::minstd_rand shuffler_;
};

thread_local Block block;

void Block::run_thread() {
  (*block.body_)();
  ++block.returned_;
}

}  // namespace

void __syncthreads() { block.wait_at({0, block.size()}); }

int __syncthreads_or(int value) {
  thread_local int any = 0;
  any |= value;
  __syncthreads();
  const int found = any;
  __syncthreads();
  any = 0;
  __syncthreads();
  return found;
}

// The kernels' masks are all unbroken runs of threads.
void __syncwarp(unsigned mask) {
  const int first = emulated_thread() / warpSize * warpSize + std::countr_zero(mask);
  block.wait_at({first, std::min(std::popcount(mask), warpSize)});
}

void run_grid(const cudaLaunchConfig_t& shape, const std::function<void()>& thread) {
  gridDim = shape.gridDim;
  blockDim = shape.blockDim;
  // They go backwards, since the processor's back end goes forwards, and each finds NaNs in its shared memory.
  for (blockIdx = shape.gridDim; blockIdx.x-- > 0;) {
    std::memset(dynamic_shared_memory(), 0xFF, shape.dynamicSmemBytes);
    block.run(thread);
  }
}
