// A sender's activations. Its state depends on the meaning and on the symbols so far, so its trie has the batch's
// different meanings on its first level.
#pragma once

#include "language/prior.h"
#include "nn/head.h"
#include "nn/recurrent_layers.h"

namespace wordlaws {

struct SenderShape {
  MessageSpace messages;
  int meanings;  // There are so many in all.
  nn::CellKind cell;
  int embedding, hidden, layers;
  bool layer_norm;
  std::optional<nn::SoftSequences> soft{};  // With these it reads soft symbols, and shares no prefixes.
};

// These are the different meanings of a batch, in rising order. They are nodes 1 to `count` of the sender's trie.
struct DistinctMeanings {
  const int* numbers;
  int count;
};

class Sender {
 public:
  // After the root and the meanings come the nodes that choose the first symbol.
  static constexpr int kFirstSymbolLevel = 2;

  Sender(nn::Network& network, const SenderShape& shape, int rows);

  const SenderShape& shape() const { return shape_; }
  const nn::Sequences& messages() const { return messages_; }
  const nn::Trie& trie() const { return trie_; }
  // The states are [nodes, hidden], and the head turns them into the logits of the next symbol.
  const nn::Matrix& states() const { return cell_.outputs(); }
  nn::Head& head() { return head_; }
  const nn::Head& head() const { return head_; }

  // Begins a batch, whose messages are blank.
  DistinctMeanings begin(const int* meanings, int rows);
  // Takes the first states, which `encode` writes to initial_states().
  const nn::Matrix& initial_states() const { return cell_.initial(); }
  void start(const nn::Op& encode) { cell_.start(encode); }
  // Steps to the next position, whose symbols must then be chosen. Returns false once all messages are complete.
  bool step();

  // Goes back from the last level, whose states' gradient it asks for in turn, and finds that of the first states,
  // which is [nodes, hidden].
  const nn::Matrix& backward(const std::function<nn::Sparse(int level)>& d_states);

 private:
  nn::Backend& backend_;
  SenderShape shape_;
  nn::Sequences messages_;
  nn::Trie trie_;
  nn::RecurrentLayers cell_;
  nn::Head head_;
};

}  // namespace wordlaws
