// An embedding times a cell's input weights, with the cell's biases: one row of gates for each symbol, made once a
// step.
#pragma once

#include "nn/cell_input.h"

namespace wordlaws::nn {

class SymbolTable final : public CellInput {
 public:
  SymbolTable(Network& network, const Trie& trie, const CellShape& shape, const InputWeights& weights);

  void prepare() override;
  InputRows rows_at(int /*level*/) override { return {table_, trie_.view().symbol}; }
  void add_gradient(const Matrix& d_gates, int first) override;

 private:
  Backend& backend_;
  const Trie& trie_;
  const InputWeights& weights_;
  int rows_;
  Embedding embedding_;
  std::unique_ptr<IndexedSum> sum_;
  Matrix vectors_, d_vectors_;    // They are [symbols, embedding].
  Matrix products_, d_products_;  // They are [symbols, gates × pitch].
  Matrix table_, d_table_;        // They are [symbols, kCellBlocks × pitch], in f32.
};

}  // namespace wordlaws::nn
