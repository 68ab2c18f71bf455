#include "nn/backend/cpu/cpu_backend.h"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

#include <algorithm>

#include "core/buffer.h"
#include "core/memory.h"
#include "core/parallel.h"
#include "nn/backend/cpu/products.h"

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

// The cut depends on the chain and the rows alone. Blocks come in an even number, so that two threads finish together.
std::size_t rows_per_task(std::initializer_list<Op> chain, std::size_t rows) {
  const auto all_have = [&](Team team) {
    return std::all_of(chain.begin(), chain.end(), [&](const Op& op) { return op.empty() || op.team() == team; });
  };
  if (all_have(Team::kBlock)) return 1;
  if (all_have(Team::kThread)) return 1024;
  const std::size_t blocks = 2 * ceil_div(rows, 2 * kBlockRows);
  return ceil_div(ceil_div(rows, blocks), kCpuLayout.spare_rows) * kCpuLayout.spare_rows;
}

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(CpuKernels kernels) : kernels_(std::move(kernels)) {}

  const Layout& layout() const override { return kCpuLayout; }
  double available_bytes() const override { return available_memory(); }

  void* allocate_bytes(std::size_t size) override {
    Allocation& memory = allocations_.emplace_back();
    memory.grow_zeroed(size + kSlack);
    return memory.data();
  }

  std::size_t local_rows(std::size_t /*rows*/) const override { return thread_count() * kBlockRows; }

  void copy_bytes(void* to, const void* from, std::size_t size) override {
    if (size == 0) return;
    if (from == nullptr) {
      std::memset(to, 0, size);
    } else {
      std::memcpy(to, from, size);
    }
  }

  PackedWeights* make_weights(const WeightShape& shape) override {
    return weights_.emplace_back(CpuWeights::make(shape)).get();
  }

  void load(std::span<PackedWeights* const> weights, const Matrix& arena) override {
    parallel_for(weights.size() * CpuWeights::kPackParts, [&](std::size_t i) {
      static_cast<CpuWeights*>(weights[i / CpuWeights::kPackParts])
          ->pack(static_cast<float*>(arena.data), static_cast<int>(i % CpuWeights::kPackParts));
    });
  }

  void run(int begin, int end, std::initializer_list<Op> chain) override {
    if (begin >= end) return;
    const auto rows = static_cast<std::size_t>(end - begin);
    parallel_ranges(rows, rows_per_task(chain, rows), [&](std::size_t from, std::size_t to) {
      [[maybe_unused]] const FlushToZero flush;
      const int first = begin + static_cast<int>(from), count = static_cast<int>(to - from);
      const int local = static_cast<int>(thread_index()) * kBlockRows;
      const auto block_of = [&](const Matrix& matrix) { return matrix.address(matrix.local ? local : first); };
      for (const Op& op : chain) {
        if (op.holds<Multiply>()) {
          const auto& product = op.as<Multiply>();
          static_cast<CpuWeights*>(product.weights)->multiply(product, block_of(product.x), block_of(product.y), count);
        } else if (!op.empty()) {
          kernels_.at(op.type())(op, first, first + count, local);
        }
      }
    });
  }

  void add(const OuterProducts& products, int begin, int end) override { outer_->add(products, begin, end); }

 private:
  CpuKernels kernels_;
  std::vector<Allocation> allocations_;
  std::vector<std::unique_ptr<CpuWeights>> weights_;
  std::unique_ptr<CpuOuterProducts> outer_ = CpuOuterProducts::make();
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend(CpuKernels kernels) {
  return std::make_unique<CpuBackend>(std::move(kernels));
}

float* thread_scratch(int size) {
  thread_local Buffer<float> scratch;
  scratch.reserve(static_cast<std::size_t>(size));
  return scratch.data();
}

}  // namespace wordlaws::nn
