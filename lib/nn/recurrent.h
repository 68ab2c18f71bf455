// An LSTM or GRU over a tree, a level at a time. The root's state is zero.
#pragma once

#include <optional>

#include "nn/symbol_table.h"

namespace wordlaws::nn {

class Recurrent {
 public:
  // With shape.fed_back, each step also reads the parent's row of `feedback`.
  Recurrent(Context& context, const Tree& tree, const CellShape& shape, const Matrix& feedback = {});

  // By node.
  const Matrix& states() const { return tape_.state; }

  // Once for each batch, before any step.
  void prepare() { table_.make(); }
  // Gives level 1 the states that `produce` writes to initial(), in place of stepping to it.
  const Matrix& initial() const { return scratch_; }
  void start(const Op& produce);
  void step(int level);

  // Backward takes the levels from the last to the first that was stepped to, and then calls finish.
  // `a` and `b` are the gradients that reach the level's states from other layers.
  void unstep(int level, const Sparse& a, const Sparse& b = {});
  // What the level below sends to this one's feedback.
  Sparse d_feedback(int level) const { return from_below(level, &Carry::feedback); }
  void finish(int first_level);
  // All of that, where nothing is fed back.
  void backward(int first_level, const Sparse& a, const Sparse& b = {});
  // After finish(2): the gradient of what start was given, by node.
  const Matrix& d_initial();

 private:
  // The gradients for the parents of a level, by slot.
  struct Carry {
    Matrix state, memory, feedback;
  };
  Sparse from_below(int level, Matrix Carry::*part) const;
  void flush_weight_gradients(int first_slot);

  Backend& backend_;
  const Tree& tree_;
  int fed_back_, window_;
  SymbolTable table_;
  Projection recurrence_;
  std::optional<Projection> feedback_projection_;
  CellTape tape_;
  Matrix feedback_, parent_states_, parent_feedback_, products_, scratch_, d_products_, d_initial_;
  std::array<Carry, 2> carries_;  // of even and odd levels
  int pending_end_ = 0;           // the slots below it have not yet been added to the weights' gradients
};

}  // namespace wordlaws::nn
