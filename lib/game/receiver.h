// An LSTM, a GRU, or an LSTM that controls a stack, over the trie of the messages that it hears.
#pragma once

#include "game/model.h"
#include "nn/recurrent.h"
#include "nn/stack.h"

namespace wordlaws {

class Receiver {
 public:
  Receiver(nn::Context& context, const Model& model, int rows);

  const nn::Tree& tree() const { return tree_; }
  // By node: the state, or the vector read from the stack. The root's is zero.
  const nn::Matrix& outputs() const { return stack_ ? stack_->reads() : cell_.states(); }
  const std::optional<nn::Stack>& stack() const { return stack_; }

  void listen(const nn::Messages& heard, int rows, const nn::Dice& dice);
  // From the gradients that reach outputs().
  void backward(const nn::Sparse& a, const nn::Sparse& b);

 private:
  bool shares_prefixes_;
  nn::Tree tree_;
  std::optional<nn::Stack> stack_;
  nn::Recurrent cell_;
};

}  // namespace wordlaws
