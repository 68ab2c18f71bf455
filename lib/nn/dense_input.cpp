#include "nn/dense_input.h"

namespace wordlaws::nn {

DenseInput::DenseInput(Network& network, const Trie& trie, const InputWeights& weights, const Matrix& rows, int width)
    : backend_(network.backend()),
      trie_(trie),
      weights_(weights),
      bias_sum_(IndexedSum::make(
          network, {.rows = trie.capacity(), .width = weights.row_width(), .precision = network.precision()})),
      rows_(rows),
      d_rows_(network.tape(trie.widest(), width, network.product_precision())),
      products_(backend_.local(trie.widest(), weights.product_width())),
      table_(backend_.matrix(trie.widest(), weights.row_width())),
      d_biases_(network.tape(1, weights.row_width())),
      d_input_biases_(network.tape(1, weights.product_width())) {
  if (weights.type.gates < kCellBlocks)
    d_products_ = network.tape(trie.capacity(), weights.product_width(), network.precision());
}

InputRows DenseInput::rows_at(int level) {
  const Matrix table = table_.numbered_from(trie_.begin(level));
  backend_.run(
      trie_.begin(level), trie_.end(level),
      {weights_.projection.forward(rows_, products_), FinishTable{weights_.parts(&Network::values, products_, table)}});
  return {table};
}

Sparse DenseInput::backward_level(int level, const Matrix& d_gates) {
  const int begin = trie_.begin(level), end = trie_.end(level), pitch = weights_.pitch;
  for (int gate = 0; d_products_.data != nullptr && gate < weights_.type.gates; ++gate) {
    const Matrix block = d_gates.from_column(weights_.type.block_of_gate.at(gate) * pitch);
    backend_.run(begin, end, {Copy{block, d_products_.from_column(gate * pitch), weights_.hidden}});
  }
  backend_.run(begin, end, {weights_.projection.backward(d_products_of(d_gates), d_rows_.numbered_from(begin))});
  return {d_rows_.numbered_from(begin)};
}

void DenseInput::add_gradient(const Matrix& d_gates, int first) {
  backend_.clear(d_biases_, 1);
  bias_sum_->add(d_gates, first, trie_.size(), d_biases_, {});
  backend_.run(0, weights_.type.gates,
               {TableBackward{weights_.parts(&Network::gradient, d_input_biases_, d_biases_), 1}});
  weights_.projection.add_gradient(d_products_of(d_gates), rows_, first, trie_.size());
}

SoftSymbols::SoftSymbols(Network& network, const Trie& trie, const CellShape& shape, const InputWeights& weights,
                         const SoftSequences& soft)
    : network_(network),
      trie_(trie),
      soft_(soft),
      width_(shape.embedding),
      embedding_(network, shape),
      projection_(network, embedding_.weight),
      start_sum_(IndexedSum::make(network, {.rows = trie.widest(), .width = width_, .precision = network.precision()})),
      weights_(network.tape(trie.capacity(), soft.symbols, network.precision())),
      d_weights_(network.backend().local(trie.widest(), soft.symbols)),
      mixed_(network.backend().local(trie.widest(), width_)),
      vectors_(network.tape(trie.capacity(), width_, network.precision())),
      d_vectors_(network.tape(trie.capacity(), width_, network.precision())),
      dense_(network, trie, weights, vectors_, width_) {}

InputRows SoftSymbols::rows_at(int level) {
  Backend& backend = network_.backend();
  const int begin = trie_.begin(level), end = trie_.end(level);
  if (level < soft_.first_level) {
    // With a stride of 0, every row is the start vector.
    backend.run(begin, end, {Copy{{embedding_.vectors(&Network::values).start, 0}, vectors_, width_}});
  } else {
    backend.run(begin, end,
                {GatherSoft{trie_.view(), soft_, weights_}, projection_.backward(weights_, mixed_),
                 Copy{mixed_, vectors_, width_}});
  }
  return dense_.rows_at(level);
}

Sparse SoftSymbols::backward_level(int level, const Matrix& d_gates) {
  const int begin = trie_.begin(level), end = trie_.end(level);
  const bool is_start = level < soft_.first_level;
  network_.backend().run(begin, end,
                         {Copy{dense_.backward_level(level, d_gates).rows, d_vectors_, width_},
                          is_start ? Op() : projection_.forward(d_vectors_, d_weights_),
                          is_start ? Op() : AddSoftGradient{trie_.view(), soft_, d_weights_}});
  if (is_start) start_sum_->add(d_vectors_, begin, end, network_.gradient_matrix(*embedding_.start), {});
  return {};
}

void SoftSymbols::add_gradient(const Matrix& d_gates, int first) {
  dense_.add_gradient(d_gates, first);
  if (trie_.last_level() >= soft_.first_level)
    projection_.add_gradient(weights_, d_vectors_, trie_.begin(soft_.first_level), trie_.size());
}

}  // namespace wordlaws::nn
