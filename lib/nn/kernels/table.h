// The kernels of a symbol table: what each symbol adds to a cell's blocks.
#pragma once

#include "nn/cells.h"
#include "nn/op.h"

namespace wordlaws::nn {

// These are the values or the gradients of a table's vectors. The start vector, if there is one, follows the last
// symbol.
struct SymbolVectors {
  Matrix embedding;  // It is [symbols, width].
  float* start;
  int symbols, width;
};

// These are what the inputs of a level's nodes add to their gates.
struct InputRows {
  Matrix table;                  // It is [symbols or nodes, kCellBlocks × pitch], in f32.
  const int* symbols = nullptr;  // They are [nodes]. If null, each node has its own row.
};

// A row is a symbol, whose vector it copies.
struct GatherVectors {
  static constexpr Team kTeam = Team::kNarrow;
  SymbolVectors from;
  Matrix to;

  int columns() const { return from.width; }
};

// A row is a symbol, to whose vector's gradient it adds.
struct AddVectorGradients {
  static constexpr Team kTeam = Team::kNarrow;
  Matrix from;
  SymbolVectors to;

  int columns() const { return to.width; }
};

// These are the values or the gradients of a table and of what it is made from. Each block of columns is `pitch` wide.
struct TableParts {
  int gates, hidden, pitch;
  std::array<int, kCellBlocks> block_of_gate;
  Matrix products;                  // It is [symbols, gates × pitch].
  Matrix table;                     // It is [symbols, kCellBlocks × pitch].
  float *input_bias, *hidden_bias;  // They are [gates × pitch].
};

// A row is a symbol, whose row of the table it makes from its products and the biases.
struct FinishTable {
  static constexpr Team kTeam = Team::kNarrow;
  TableParts parts;

  int columns() const { return parts.hidden; }
};

// A row is a gate. From the table's gradient it finds those of the gate's products and biases.
struct TableBackward {
  static constexpr Team kTeam = Team::kBlock;
  TableParts gradients;
  int symbols;
};

inline constexpr KernelList<GatherVectors, AddVectorGradients, FinishTable, TableBackward> kTableKernels;

}  // namespace wordlaws::nn
