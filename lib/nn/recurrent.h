// A recurrent cell over a trie. The root's state is zero.
#pragma once

#include <optional>

#include "nn/cell_input.h"
#include "nn/kernels/cell.h"

namespace wordlaws::nn {

class Recurrent {
 public:
  // With shape.fed_back, each step also reads the parent's row of `feedback`.
  Recurrent(Network& network, const Trie& trie, const CellShape& shape, const Matrix& feedback = {});

  Recurrent(const Recurrent&) = delete;

  // The states are [nodes, hidden].
  const Matrix& outputs() const { return tape_.state; }
  int first_stepped() const { return first_stepped_; }

  // These three are as a SequenceLayer's.
  void prepare();
  void step(int level);
  void backward(const Sparse& d_outputs);

  // In place of stepping to level 1, it may take the states that `produce` writes to initial(), which is local and in
  // f32. After backward, their gradient is [nodes, hidden].
  const Matrix& initial() const { return initial_; }
  void start(const Op& produce);
  const Matrix& backward_start();

  // These are the parts of backward, for a layer that takes its own turn between the levels. It goes from the last
  // level to the first, and d_feedback is what the level below has sent to this one's feedback.
  // It returns the gradient of the level's inputs, if they are dense rows.
  Sparse backward_level(int level, const Sparse& d_state, const Sparse& more_d_state);
  Sparse d_feedback(int level) const { return from_below(level, &Carry::feedback); }
  void finish_backward();

 private:
  // These are the gradients for the parents of a level. Each is [slots, its width].
  struct Carry {
    Matrix state, memory, feedback;
  };
  Sparse from_below(int level, Matrix Carry::* part) const;
  Matrix pending_d_products() const;
  void flush_weight_gradients(int first_slot);

  Backend& backend_;
  const Trie& trie_;
  bool works_in_place_;  // The products and their gradients lie where the tape's gates do.
  int fed_back_, first_stepped_ = 1;
  InputWeights input_weights_;
  std::unique_ptr<CellInput> input_;
  Projection recurrence_;
  std::optional<Projection> feedback_projection_;
  CellTape tape_;
  Matrix feedback_, initial_, d_initial_;
  Matrix parent_states_, parent_feedback_;  // They are [slots, their width].
  Matrix products_, d_products_;            // They are [slots, gates × pitch].
  std::array<Carry, 2> carries_;            // Even and odd levels take turns.
  // d_products_ holds the `window_` slots below `pending_end_`, which the weights' gradients have not yet taken.
  int window_, pending_end_ = 0;
};

}  // namespace wordlaws::nn
