// Recurrent cells above one another, each of which reads the states of the one below; and dropout on a layer's outputs.
#pragma once

#include <deque>

#include "nn/recurrent.h"
#include "nn/sequence_layer.h"

namespace wordlaws::nn {

class RecurrentLayers final : public SequenceLayer {
 public:
  // The shape is the lowest cell's. Those above have the suffixes _l1, _l2 and so on.
  RecurrentLayers(Network& network, const Trie& trie, const CellShape& shape, int layers);

  const Matrix& outputs() const override { return cells_.back().outputs(); }
  const Matrix& contexts() const override { return outputs(); }

  void prepare() override;
  void step(int level, const BatchRng& /*rng*/) override { step(level); }
  void step(int level);
  void backward(const Sparse& d_outputs, const Sparse& d_contexts) override;

  // These are as Recurrent's. Only the lowest cell takes the first states, and those above begin at 0.
  const Matrix& initial() const { return cells_.front().initial(); }
  void start(const Op& produce);
  const Matrix& backward_start() { return cells_.front().backward_start(); }
  void backward_level(int level, const Sparse& d_outputs, const Sparse& d_contexts);
  void finish_backward();

 private:
  const Trie& trie_;
  std::deque<Recurrent> cells_;
};

// It is for training, on a trie with no shared nodes. The contexts are left as they are.
class Dropout final : public SequenceLayer {
 public:
  Dropout(Network& network, const Trie& trie, std::unique_ptr<SequenceLayer> layer, int width, float rate);

  const Matrix& outputs() const override { return outputs_; }
  const Matrix& contexts() const override { return layer_->contexts(); }

  void prepare() override { layer_->prepare(); }
  void step(int level, const BatchRng& rng) override;
  void backward(const Sparse& d_outputs, const Sparse& d_contexts) override;

 private:
  Backend& backend_;
  const Trie& trie_;
  std::unique_ptr<SequenceLayer> layer_;
  int width_;
  float rate_;
  Matrix outputs_, masks_, d_inputs_;  // They are [nodes, width].
};

}  // namespace wordlaws::nn
