// Views of a back end's memory, as kernels take them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/random.h"

namespace wordlaws::nn {

enum class Precision { kF32, kBf16 };

// Rows of f32 or bf16 values.
struct Matrix {
  void* data = nullptr;
  int stride = 0;
  Precision precision = Precision::kF32;
  bool local = false;  // a row lasts only through one run of a chain, and only its own task sees it
  int first = 0;       // the number of the row at `data`

  WL_ANYWHERE std::ptrdiff_t element_size() const { return precision == Precision::kBf16 ? 2 : 4; }
  WL_ANYWHERE char* address(std::ptrdiff_t row, int column = 0) const {
    return static_cast<char*>(data) + ((row - first) * stride + column) * element_size();
  }
  Matrix from_column(int column) const { return {address(first, column), stride, precision, local, first}; }
  Matrix numbered_from(int row) const { return {data, stride, precision, local, row}; }
};

// Maps nodes to the rows of a matrix that holds only some of them. With `starts`, a running count, node n has row
// starts[n] if starts[n + 1] is greater; without it, row n.
struct Sparse {
  Matrix rows;
  const int* starts = nullptr;
};

// Sequences that begin alike share nodes. Nodes are numbered level by level, and a node's children lie together.
struct TreeView {
  int *symbol, *level, *parent;  // by node
  int *row_begin, *row_end;      // by node: its sequences are those of order[row_begin, row_end)
  int* first_child;              // by node, as a running count
  int* slot;                     // by node, as a running count: one for each node that has children
  int* slot_node;                // by slot
  int* last_node;                // by sequence
  std::uint64_t* order;          // a sequence's next symbol above its number
  bool spreads_root;             // the root, which needs no gradient, has a slot for each child
};

// What each sequence of a batch holds at each position. A node of level first_level + p stands at position p.
struct Targets {
  int* values;  // at sequence × stride + position × position_stride + group
  int stride, position_stride;
  int* lengths;
  int first_level;
  bool last_only;  // only a sequence's last position counts
};

// The source of a batch's random numbers.
struct Dice {
  enum Use : std::uint64_t { kMeaning, kSymbol, kNoise, kStrengths };
  Random random;
  std::uint64_t step, first_row;

  WL_ANYWHERE std::array<std::uint64_t, 4> roll(Use use, int row, int position) const {
    return random.at(step, first_row + static_cast<std::uint64_t>(row), static_cast<std::uint64_t>(position), use);
  }
};

}  // namespace wordlaws::nn
