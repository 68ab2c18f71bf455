// The inputs of a cell that are not symbols, and so need a product at every node.
#pragma once

#include "nn/cell_input.h"

namespace wordlaws::nn {

// It reads the node's row of a matrix, such as the states of the layer below.
class DenseInput final : public CellInput {
 public:
  // `rows` is [nodes, width], in the network's precision.
  DenseInput(Network& network, const Trie& trie, const InputWeights& weights, const Matrix& rows, int width);

  InputRows rows_at(int level) override;
  Sparse backward_level(int level, const Matrix& d_gates) override;
  void add_gradient(const Matrix& d_gates, int first) override;

 private:
  Matrix d_products_of(const Matrix& d_gates) const { return d_products_.data != nullptr ? d_products_ : d_gates; }

  Backend& backend_;
  const Trie& trie_;
  const InputWeights& weights_;
  std::unique_ptr<IndexedSum> bias_sum_;
  Matrix rows_, d_rows_;              // The second has only a level's nodes.
  Matrix products_;                   // It is local, and [nodes, gates × pitch].
  Matrix d_products_;                 // It has no data if the gates' gradient serves as it is.
  Matrix table_;                      // It is [a level's nodes, kCellBlocks × pitch], in f32.
  Matrix d_biases_, d_input_biases_;  // They are one row of the table's gradient, and one of the products'.
};

// It reads weights over the symbols, and embeds them as the weighted sum of the symbols' vectors. Its trie shares no
// nodes, and the levels above the first that it reads have the start vector. It is only for training.
class SoftSymbols final : public CellInput {
 public:
  SoftSymbols(Network& network, const Trie& trie, const CellShape& shape, const InputWeights& weights,
              const SoftSequences& soft);

  InputRows rows_at(int level) override;
  // It adds to the gradient of the weights.
  Sparse backward_level(int level, const Matrix& d_gates) override;
  void add_gradient(const Matrix& d_gates, int first) override;

 private:
  Network& network_;
  const Trie& trie_;
  SoftSequences soft_;
  int width_;
  Embedding embedding_;
  Projection projection_;  // It is by the embedding, [symbols, width], so backward is from weights to vectors.
  std::unique_ptr<IndexedSum> start_sum_;
  Matrix weights_, d_weights_;          // They are [nodes, symbols], and the second is local.
  Matrix mixed_, vectors_, d_vectors_;  // They are [nodes, width], and the first is local.
  DenseInput dense_;
};

}  // namespace wordlaws::nn
