// Views of a back end's memory, as kernels take them.
#pragma once

#include <array>
#include <cstddef>

#include "core/anywhere.h"

namespace wordlaws::nn {

enum class Precision { kF32, kBf16 };

// This says how a back end wants its data and its work arranged. Layers follow it, so that they are written once.
struct Layout {
  // Rows, and blocks of columns such as gates, begin at multiples of this many values. The padding holds zeros.
  int alignment;
  // A product may read and write this many rows past its last.
  int spare_rows;
  // With this, each child in a trie has its own copy of its parent's product. That is more arithmetic, but no row then
  // has to step many siblings in turn.
  bool slot_per_child;
  // With this, products read a plain copy of the weights in the network's precision, and write the wide results in it.
  bool rounds_products;
  // With this, a sum by index is taken as a product with a one-hot matrix.
  bool sums_by_product;

  // Returns the room that `columns` values take.
  constexpr int pitch(int columns) const { return (columns + alignment - 1) / alignment * alignment; }
};

// Rows of f32 or bf16 values.
struct Matrix {
  void* data = nullptr;
  int stride = 0;
  Precision precision = Precision::kF32;
  bool local = false;  // A local row lasts only through one run of a chain, and only its own task sees it.
  int first = 0;       // This is the number of the row at `data`.

  WL_ANYWHERE std::ptrdiff_t element_size() const { return precision == Precision::kBf16 ? 2 : 4; }
  WL_ANYWHERE char* address(std::ptrdiff_t row, int column = 0) const {
    return static_cast<char*>(data) + ((row - first) * stride + column) * element_size();
  }
  Matrix from_column(int column) const { return {address(first, column), stride, precision, local, first}; }
  Matrix numbered_from(int row) const { return {data, stride, precision, local, row}; }
};

// This is a gradient that has rows for only some nodes. Node n has the sum of rows starts[n] to starts[n + 1], which
// may be none, or without `starts` it has row n. With no data, it is zero everywhere.
struct Sparse {
  Matrix rows;
  const int* starts = nullptr;
};

// Gradients that add up.
using Inflows = std::array<Sparse, 3>;

}  // namespace wordlaws::nn
