// A receiver's activations: a sequence layer over the trie of the messages that it hears.
#pragma once

#include "language/prior.h"
#include "nn/stack_lstm.h"

namespace wordlaws {

struct ReceiverShape {
  MessageSpace messages;
  nn::CellKind cell;
  int embedding, hidden, layers;
  bool layer_norm;
  float dropout;  // It is 0 in evaluation.
  std::optional<nn::StackShape> stack;
  std::optional<nn::SoftSequences> soft{};
};

class Receiver {
 public:
  Receiver(nn::Network& network, const ReceiverShape& shape, int rows);

  const ReceiverShape& shape() const { return shape_; }
  const nn::Trie& trie() const { return trie_; }
  nn::SequenceLayer& layer() const { return *layer_; }

  void listen(const nn::Sequences& heard, int rows, const nn::BatchRng& rng);

  // These are the strengths of pop, push and read for each symbol of the last batch's messages. It must have a stack.
  using StackActions = std::vector<std::array<float, nn::kStackActions>>;
  std::vector<StackActions> stack_actions(int rows) const;

 private:
  nn::Backend& backend_;
  ReceiverShape shape_;
  bool shares_prefixes_;
  nn::Trie trie_;
  std::unique_ptr<nn::SequenceLayer> layer_;
};

}  // namespace wordlaws
