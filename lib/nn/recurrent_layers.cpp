#include "nn/recurrent_layers.h"

namespace wordlaws::nn {

RecurrentLayers::RecurrentLayers(Network& network, const Trie& trie, const CellShape& shape, int layers) : trie_(trie) {
  cells_.emplace_back(network, trie, shape);
  for (int layer = 1; layer < layers; ++layer) {
    CellShape upper = shape;
    upper.suffix = "_l" + std::to_string(layer);
    upper.embedding = shape.hidden;
    upper.rows = cells_.back().outputs();
    cells_.emplace_back(network, trie, upper);
  }
}

void RecurrentLayers::prepare() {
  for (Recurrent& cell : cells_) cell.prepare();
}

void RecurrentLayers::start(const Op& produce) {
  for (Recurrent& cell : cells_) cell.start(&cell == &cells_.front() ? produce : Op());
}

void RecurrentLayers::step(int level) {
  for (Recurrent& cell : cells_) cell.step(level);
}

void RecurrentLayers::backward_level(int level, const Sparse& d_outputs, const Sparse& d_contexts) {
  Sparse d_below = cells_.back().backward_level(level, d_outputs, d_contexts);
  for (auto cell = cells_.rbegin() + 1; cell != cells_.rend(); ++cell)
    d_below = cell->backward_level(level, d_below, {});
}

void RecurrentLayers::finish_backward() {
  for (Recurrent& cell : cells_) cell.finish_backward();
}

void RecurrentLayers::backward(const Sparse& d_outputs, const Sparse& d_contexts) {
  for (int level = trie_.last_level(); level >= cells_.front().first_stepped(); --level)
    backward_level(level, d_outputs, d_contexts);
  finish_backward();
}

Dropout::Dropout(Network& network, const Trie& trie, std::unique_ptr<SequenceLayer> layer, int width, float rate)
    : backend_(network.backend()),
      trie_(trie),
      layer_(std::move(layer)),
      width_(width),
      rate_(rate),
      outputs_(network.tape(trie.capacity(), width, network.precision())),
      masks_(network.tape(trie.capacity(), width)),
      d_inputs_(network.tape(trie.capacity(), width, network.product_precision())) {}

void Dropout::step(int level, const BatchRng& rng) {
  layer_->step(level, rng);
  backend_.run(trie_.begin(level), trie_.end(level),
               {DropOut{trie_.view(), layer_->outputs(), outputs_, masks_, width_, rate_, rng}});
}

void Dropout::backward(const Sparse& d_outputs, const Sparse& d_contexts) {
  backend_.run(1, trie_.size(), {DropOutBackward{d_outputs, d_inputs_, masks_, width_}});
  layer_->backward({d_inputs_}, d_contexts);
}

}  // namespace wordlaws::nn
