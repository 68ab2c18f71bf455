// A linear layer and softmaxes at the nodes of a trie.
#pragma once

#include <optional>

#include "nn/kernels/head.h"
#include "nn/linear.h"
#include "nn/trie.h"

namespace wordlaws::nn {

struct HeadShape {
  std::string name;
  int inputs, groups = 1, classes;
  int sequences, positions;
  bool has_eos = true;  // A sequence that it chooses then ends at its first 0.

  LinearShape linear() const { return {name, inputs, groups * classes}; }
};

class Head {
 public:
  // `states` is [nodes, inputs]. `guesses`, which may be null, is laid out as the targets.
  Head(Network& network, const Trie& trie, const HeadShape& shape, const Matrix& states, const Targets& targets,
       int* guesses = nullptr);

  // Both are [sequences, positions]: the targets' log-probabilities, and their coefficients in the loss, which is
  // −Σ coefficient × score.
  const float* scores() const { return scores_; }
  float* coefficients() const { return coefficients_; }

  // Chooses the targets of a level, while the trie grows, and scores them.
  void choose(int level, Choice choice, const BatchRng& rng);
  // These let another kernel choose, and give its gradient a level at a time. That is [nodes, classes].
  const HeadTape& tape() const { return tape_; }
  const Matrix& d_products() const { return d_products_; }
  void choose(int level, const Op& kernel) { forward(trie_.begin(level), trie_.end(level), kernel); }
  Sparse backward_level(int level, const Op& kernel) { return backward(trie_.begin(level), trie_.end(level), kernel); }
  void add_gradients() const { linear_.add_gradients(d_products_, item_states_, first_item(), items_end()); }
  // Scores all targets of a finished trie.
  void score();
  // Writes the mean entropy of the positions of so many sequences, whose targets it has chosen.
  void measure_entropies(int sequences, float* entropies) const;
  // Returns the gradient of the states. With `entropy_coefficients`, by sequence, the loss is less that much entropy.
  Sparse backward(const float* entropy_coefficients = nullptr);

 private:
  int first_item() const { return selection_ ? 0 : trie_.begin(tape_.targets.first_level); }
  int items_end() const { return selection_ ? selected_ : trie_.size(); }
  void forward(int begin, int end, const Op& choose);
  Sparse backward(int begin, int end, const Op& kernel);

  Backend& backend_;
  const Trie& trie_;
  bool has_eos_;
  int inputs_, selected_ = 0;
  std::size_t most_items_;
  Linear linear_;
  std::optional<Selection> selection_;  // If targets stand only where sequences end, those nodes are the items.
  HeadTape tape_;
  Matrix states_;
  Matrix item_states_, d_item_states_;  // They are [items, inputs].
  Matrix products_, d_products_;        // They are [items, groups × classes].
  float *scores_, *coefficients_;
  int* guesses_;
};

}  // namespace wordlaws::nn
