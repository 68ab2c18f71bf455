// A neural stack over a tree, driven by a controller's states.
#pragma once

#include <optional>

#include "nn/linear.h"
#include "nn/tree.h"

namespace wordlaws::nn {

class Stack {
 public:
  // Its tensors are NAME.value and NAME.actions. Random branching needs a tree with no shared nodes.
  Stack(Context& context, const Tree& tree, const std::string& name, int width, int depth, Branching branching,
        std::array<float, 3> bounds);

  // By node: the vector read, and the strengths of pop, push and read.
  const Matrix& reads() const { return tape_.reads; }
  const Matrix& actions() const { return tape_.actions; }

  void step(int level, const Matrix& controller, const Dice& dice);
  // Returns the gradient of the level's controller states.
  Sparse unstep(int level, const Inflows& d_read);
  void finish(const Matrix& controller);

 private:
  Backend& backend_;
  const Tree& tree_;
  Linear value_;
  std::optional<Linear> action_;
  StackTape tape_;
  Matrix value_products_, action_products_, scratch_, d_reads_, d_strengths_, d_values_, d_actions_, d_controller_;
};

}  // namespace wordlaws::nn
