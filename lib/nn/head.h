// A linear layer and softmaxes at the nodes of a tree: the sender's symbols, the receiver's guess, the learned prior.
#pragma once

#include <optional>

#include "nn/linear.h"
#include "nn/tree.h"

namespace wordlaws::nn {

struct HeadShape {
  std::string name;
  int inputs, groups, classes;
  int sequences, positions;
  bool selective;  // targets stand at only some of the nodes from their first level on
};

class Head {
 public:
  // `guesses`, which may be null, is laid out as the targets.
  Head(Context& context, const Tree& tree, const HeadShape& shape, const Matrix& states, const Targets& targets,
       int* guesses = nullptr);

  // By sequence and position: the targets' log-probabilities, and their weights in the loss −Σ weight × score.
  const float* scores() const { return scores_; }
  float* weights() const { return weights_; }

  // Chooses the targets of a level, while the tree grows, and scores them.
  void choose(int level, Choice choice, const Dice& dice);
  // Scores all targets of a finished tree.
  void score();
  // Returns the gradient of the states. With `entropy_weights`, by sequence, the loss is less that much entropy.
  Sparse backward(const float* entropy_weights = nullptr);

 private:
  int first_item() const { return selection_ ? 0 : tree_.begin(tape_.targets.first_level); }
  int items_end() const { return selection_ ? selected_ : tree_.size(); }
  void forward(int begin, int end, const Op& choose);

  Backend& backend_;
  const Tree& tree_;
  int inputs_, selected_ = 0;
  Linear linear_;
  std::optional<Selection> selection_;
  HeadTape tape_;
  Matrix states_, inputs_by_item_, products_, d_products_, d_inputs_;
  float *scores_, *weights_;
  int* guesses_;
};

}  // namespace wordlaws::nn
