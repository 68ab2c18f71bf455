// Matrix products on oneDNN. Its own threading changes the last bits with the thread count, so products are cut into
// blocks that depend on the shapes alone, and each block runs on one of our threads.
#pragma once

#include "nn/backend.h"

namespace wordlaws::nn {

// A block has at most so many rows.
inline constexpr int kBlockRows = 128;

bool processor_has_bf16();

class CpuWeights : public PackedWeights {
 public:
  static std::unique_ptr<CpuWeights> make(const WeightShape& shape);

  // Packing comes in parts that can run in parallel.
  static constexpr int kPackParts = 2;
  virtual void pack(float* arena, int part) = 0;
  // Multiplies one block, on this thread. x and y are its first rows.
  virtual void multiply(const Multiply& op, void* x, void* y, int rows) = 0;
};

class CpuOuterProducts {
 public:
  static std::unique_ptr<CpuOuterProducts> make();
  virtual ~CpuOuterProducts() = default;
  virtual void add(const OuterProducts& products, int begin, int end) = 0;
};

// Returns the floating-point operations of all products so far, for the benchmark.
double product_flops();

}  // namespace wordlaws::nn
