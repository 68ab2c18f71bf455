// The names, shapes and places of a network's parameters. All of them lie in one arena, so that one kernel updates
// them.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "nn/matrix.h"

namespace wordlaws::nn {

// This is the distribution of a tensor's first values.
struct Initialiser {
  enum Kind { kUniform, kNormal, kConstant };
  Kind kind;
  float scale;  // It is the bound, the standard deviation or the value.

  // This is PyTorch's default for linear and recurrent layers.
  static Initialiser for_inputs(int inputs);
};

// Rows and columns come in blocks, such as a cell's gates, each of which the back end may pad. A vector has no rows.
struct TensorShape {
  std::string name;  // It is the name in PyTorch.
  std::vector<int> rows, columns;
  Initialiser initialiser;
  bool transposed = false;  // PyTorch has it as [columns, rows].

  // These two describe it as PyTorch has it.
  std::vector<std::uint64_t> extents() const;
  // The values depend on the seed and the name alone.
  std::vector<float> first_values(std::uint64_t seed) const;
};

struct Tensor {
  TensorShape shape;
  std::size_t offset;  // This is its place in the arena.
  int padded_rows, stride;

  std::size_t padded_size() const { return static_cast<std::size_t>(padded_rows) * stride; }
  Matrix in(float* arena) const { return {arena + offset, stride}; }
};

class ParameterLayout {
 public:
  explicit ParameterLayout(const Layout& layout) : layout_(layout) {}

  // Makes room for the tensor, unless a layer of the same name has: layers for training and evaluation share them.
  const Tensor& declare(const TensorShape& shape);
  const std::deque<Tensor>& tensors() const { return tensors_; }

  // The arena is so many rows of Adam::kChunk values.
  int chunks() const;
  std::size_t size() const;
  // Returns, for each of a tensor's values in PyTorch's order, its place after the tensor's offset.
  std::vector<std::size_t> places(const Tensor& tensor) const;

 private:
  Layout layout_;
  std::deque<Tensor> tensors_;
  std::size_t used_ = 0;
};

}  // namespace wordlaws::nn
