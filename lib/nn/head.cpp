#include "nn/head.h"

#include <algorithm>

namespace wordlaws::nn {

Head::Head(Context& context, const Tree& tree, const HeadShape& shape, const Matrix& states, const Targets& targets,
           int* guesses)
    : backend_(context.backend),
      tree_(tree),
      inputs_(shape.inputs),
      linear_(context, shape.name, shape.inputs, shape.groups * shape.classes),
      tape_{tree.view(), targets, nullptr, shape.groups, shape.classes, shape.positions, {}},
      states_(states),
      inputs_by_item_(states),
      scores_(backend_.allocate<float>(static_cast<std::size_t>(shape.sequences) * shape.positions)),
      weights_(backend_.allocate<float>(static_cast<std::size_t>(shape.sequences) * shape.positions)),
      guesses_(guesses) {
  const std::size_t items =
      targets.last_only ? std::min<std::size_t>(shape.sequences, tree.capacity()) : tree.capacity();
  const int width = shape.groups * shape.classes;
  if (shape.selective) {
    tape_.nodes = selection_.emplace(backend_, tree).nodes();
    inputs_by_item_ = backend_.matrix(items, inputs_, context.precision);
  }
  tape_.log_p = backend_.matrix(items, width);
  products_ = backend_.local(items, width);
  d_products_ = context.tape(items, width, context.precision);
  d_inputs_ = context.tape(items, inputs_);
}

void Head::forward(int begin, int end, const Op& choose) {
  backend_.run(Work::kVector, begin, end,
               {selection_ ? Copy{states_, inputs_by_item_, inputs_, tape_.nodes} : Op(),
                linear_.projection().forward(inputs_by_item_, products_), LogSoftmax{tape_, products_, linear_.bias()},
                choose, ScoreTargets{tape_, scores_, guesses_}});
}

void Head::choose(int level, Choice choice, const Dice& dice) {
  forward(tree_.begin(level), tree_.end(level), ChooseSymbol{tape_, products_, choice, dice});
}

void Head::score() {
  if (selection_) selected_ = selection_->select(tape_.targets);
  forward(first_item(), items_end(), {});
}

Sparse Head::backward(const float* entropy_weights) {
  backend_.run(Work::kVector, first_item(), items_end(),
               {SoftmaxGradient{tape_, weights_, entropy_weights, products_, d_products_},
                linear_.projection().backward(d_products_, d_inputs_)});
  linear_.add_gradient(d_products_, inputs_by_item_, first_item(), items_end());
  return {d_inputs_, selection_ ? selection_->starts() : nullptr};
}

}  // namespace wordlaws::nn
