#include "nn/cpu/cpu_backend.h"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

#include "core/buffer.h"
#include "core/memory.h"
#include "core/parallel.h"
#include "nn/cpu/launch.h"
#include "nn/cpu/products.h"

namespace wordlaws::nn {
namespace {

// Vanishing probabilities make subnormal numbers, on which some processors are a hundred times slower.
class FlushToZero {
#if defined(__x86_64__)
 public:
  FlushToZero() { _mm_setcsr(saved_ | 0x8040); }
  FlushToZero(const FlushToZero&) = delete;
  ~FlushToZero() { _mm_setcsr(saved_); }

 private:
  unsigned saved_ = _mm_getcsr();
#endif
};

// A function of the work alone. Vector blocks come in an even number, so that two threads finish together.
std::size_t rows_per_task(Work work, std::size_t rows) {
  if (work == Work::kHeavy) return 1;
  if (work == Work::kLight) return 1024;
  const std::size_t blocks = 2 * ceil_div(rows, 2 * kBlockRows);
  return ceil_div(ceil_div(rows, blocks), kRowPadding) * kRowPadding;
}

class CpuBackend final : public Backend {
 public:
  double available_bytes() const override { return available_memory(); }

  void* allocate_bytes(std::size_t size) override {
    Allocation& memory = allocations_.emplace_back();
    memory.grow_zeroed(size + kSlack);
    return memory.data();
  }

  std::size_t local_rows(std::size_t /*rows*/) const override { return thread_count() * kBlockRows; }

  void copy_bytes(void* to, const void* from, std::size_t size) override {
    if (size > 0) from != nullptr ? std::memcpy(to, from, size) : std::memset(to, 0, size);
  }

  Weights* make_weights(const WeightShape& shape) override {
    return weights_.emplace_back(CpuWeights::make(shape)).get();
  }

  void refresh(std::span<Weights* const> weights) override {
    parallel_for(weights.size() * CpuWeights::kPackParts, [&](std::size_t i) {
      static_cast<CpuWeights*>(weights[i / CpuWeights::kPackParts])->pack(static_cast<int>(i % CpuWeights::kPackParts));
    });
  }

  void run(Work work, int begin, int end, std::initializer_list<Op> chain) override {
    if (begin >= end) return;
    const auto rows = static_cast<std::size_t>(end - begin);
    parallel_ranges(rows, rows_per_task(work, rows), [&](std::size_t from, std::size_t to) {
      [[maybe_unused]] const FlushToZero flush;
      const int first = begin + static_cast<int>(from), count = static_cast<int>(to - from);
      const int local = static_cast<int>(thread_index()) * kBlockRows;
      const auto block_of = [&](const Matrix& matrix) { return matrix.address(matrix.local ? local : first); };
      for (const Op& op : chain) {
        if (const auto* product = std::get_if<Multiply>(&op)) {
          static_cast<CpuWeights*>(product->weights)
              ->multiply(*product, block_of(product->x), block_of(product->y), count);
        } else {
          launch(op, first, first + count, local);
        }
      }
    });
  }

 private:
  std::vector<Allocation> allocations_;
  std::vector<std::unique_ptr<CpuWeights>> weights_;
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend() { return std::make_unique<CpuBackend>(); }

}  // namespace wordlaws::nn
