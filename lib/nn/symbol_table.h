// An embedding times a cell's input weights, with the cell's biases: one row of gates for each symbol, made once a
// step.
#pragma once

#include "nn/kernels/table.h"
#include "nn/linear.h"
#include "nn/trie.h"

namespace wordlaws::nn {

struct CellShape {
  std::string embedding_name;
  std::string name;          // Its weights are NAME.weight_ihSUFFIX, and so on.
  std::string suffix{};      // PyTorch's whole layers have "_l0", and its cells nothing.
  std::string start_name{};  // If it is not empty, a learnt vector of this name is one more symbol.
  CellKind kind;
  int symbols, embedding, hidden;
  int fed_back = 0;  // So many more inputs follow the embedding.
  bool normalise = false;

  // These describe weights with the given blocks of columns, and a bias.
  TensorShape weight(const std::string& part, std::vector<int> columns) const;
  TensorShape bias(const std::string& part) const;
};

class SymbolTable {
 public:
  SymbolTable(Network& network, const Trie& trie, const CellShape& shape);

  // Its first block of columns is for the embedding, and the second for what is fed back.
  const Tensor& input_weights() const { return input_weights_; }
  // It is [symbols, kCellBlocks × pitch], in f32.
  const Matrix& table() const { return table_; }

  void make();
  // `d_gates` is [nodes, kCellBlocks × pitch], of which those from `first` on are taken.
  void add_gradient(const Matrix& d_gates, int first);

 private:
  // `of` gives a tensor's values or its gradient.
  using TensorPart = float* (Network::*)(const Tensor&) const;
  SymbolVectors vectors(TensorPart of) const;
  TableParts parts(TensorPart of, const Matrix& products, const Matrix& table) const;

  Network& network_;
  const Trie& trie_;
  const CellType& type_;
  int hidden_, pitch_, rows_;
  const Tensor &embedding_, *start_, &input_weights_, &input_bias_, &hidden_bias_;
  Projection projection_;
  std::unique_ptr<IndexedSum> sum_;
  Matrix vectors_, d_vectors_;    // They are [symbols, embedding].
  Matrix products_, d_products_;  // They are [symbols, gates × pitch].
  Matrix table_, d_table_;
};

}  // namespace wordlaws::nn
