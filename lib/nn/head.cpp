#include "nn/head.h"

#include <algorithm>

namespace wordlaws::nn {

Head::Head(Network& network, const Trie& trie, const HeadShape& shape, const Matrix& states, const Targets& targets,
           int* guesses)
    : backend_(network.backend()),
      trie_(trie),
      has_eos_(shape.has_eos),
      inputs_(shape.inputs),
      most_items_(targets.last_only ? std::min<std::size_t>(shape.sequences, trie.capacity()) : trie.capacity()),
      linear_(network, shape.linear(), most_items_),
      tape_{.trie = trie.view(),
            .targets = targets,
            .nodes = nullptr,
            .groups = shape.groups,
            .classes = shape.classes,
            .positions = shape.positions,
            .log_p = backend_.matrix(most_items_, shape.groups * shape.classes)},
      states_(states),
      item_states_(states),
      d_item_states_(network.tape(most_items_, inputs_, network.product_precision())),
      products_(backend_.local(most_items_, shape.groups * shape.classes)),
      d_products_(network.tape(most_items_, shape.groups * shape.classes, network.precision())),
      scores_(backend_.allocate<float>(static_cast<std::size_t>(shape.sequences) * shape.positions)),
      coefficients_(backend_.allocate<float>(static_cast<std::size_t>(shape.sequences) * shape.positions)),
      guesses_(guesses) {
  if (!targets.last_only) return;
  tape_.nodes = selection_.emplace(backend_, trie).nodes();
  item_states_ = backend_.matrix(most_items_, inputs_, network.precision());
}

void Head::forward(int begin, int end, const Op& choose) {
  backend_.run(begin, end,
               {selection_ ? GatherRows{tape_.nodes, {states_, item_states_, inputs_}} : Op(),
                linear_.forward(item_states_, products_), LogSoftmax{tape_, products_, linear_.bias()}, choose,
                ScoreTargets{tape_, scores_, guesses_}});
}

void Head::choose(int level, Choice choice, const BatchRng& rng) {
  choose(level, ChooseSymbol{tape_, products_, choice, has_eos_, rng});
}

void Head::score() {
  if (selection_) selected_ = selection_->select(tape_.targets);
  forward(first_item(), items_end(), {});
}

void Head::measure_entropies(int sequences, float* entropies) const {
  backend_.run(0, sequences, {MeanEntropy{tape_, entropies}});
}

Sparse Head::backward(int begin, int end, const Op& kernel) {
  backend_.run(begin, end, {kernel, linear_.backward(d_products_, d_item_states_)});
  return {d_item_states_, selection_ ? selection_->starts() : nullptr};
}

Sparse Head::backward(const float* entropy_coefficients) {
  const Sparse d_states = backward(first_item(), items_end(),
                                   SoftmaxBackward{tape_, coefficients_, entropy_coefficients, products_, d_products_});
  add_gradients();
  return d_states;
}

}  // namespace wordlaws::nn
