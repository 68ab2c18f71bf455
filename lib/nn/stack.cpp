#include "nn/stack.h"

namespace wordlaws::nn {

Stack::Stack(Context& context, const Tree& tree, const std::string& name, int width, int depth, Branching branching,
             std::array<float, 3> bounds)
    : backend_(context.backend),
      tree_(tree),
      value_(context, name + ".value", width, width),
      tape_{branching,
            width,
            bounds,
            backend_.matrix(tree.capacity(), width, context.precision),
            backend_.matrix(tree.capacity(), width, context.precision),
            backend_.matrix(tree.capacity(), 3),
            backend_.matrix(tree.capacity(), depth),
            backend_.matrix(tree.capacity(), depth)},
      value_products_(backend_.local(tree.widest(), width)),
      action_products_(backend_.local(tree.widest(), 3)),
      scratch_(backend_.local(tree.widest(), width + 3)),
      d_reads_(context.tape(tree.capacity(), width, context.precision)),
      d_strengths_(context.tape(tree.capacity(), depth)),
      d_values_(context.tape(tree.capacity(), width, context.precision)),
      d_actions_(context.tape(tree.capacity(), 3, context.precision)),
      d_controller_(context.tape(tree.widest(), width)) {
  LinearTensors{context.parameters, name + ".actions", width, 3, /*trained=*/false};  // every checkpoint has them
  if (branching == Branching::kLearned) action_.emplace(context, name + ".actions", width, 3);
}

void Stack::step(int level, const Matrix& controller, const Dice& dice) {
  backend_.run(Work::kVector, tree_.begin(level), tree_.end(level),
               {value_.projection().forward(controller, value_products_),
                action_ ? action_->projection().forward(controller, action_products_) : Op(),
                StackForward{tree_.view(), tape_, value_products_, action_products_, scratch_, value_.bias(),
                             action_ ? action_->bias() : nullptr, dice}});
}

Sparse Stack::unstep(int level, const Inflows& d_read) {
  const Matrix d_controller = d_controller_.numbered_from(tree_.begin(level));
  backend_.run(Work::kVector, tree_.begin(level), tree_.end(level),
               {StackBackward{tree_.view(), tape_, d_read, d_reads_, d_strengths_, d_values_, d_actions_, scratch_},
                value_.projection().backward(d_values_, d_controller),
                action_ ? action_->projection().backward(d_actions_, d_controller, /*accumulate=*/true) : Op()});
  return {d_controller};
}

void Stack::finish(const Matrix& controller) {
  value_.add_gradient(d_values_, controller, 1, tree_.size());
  if (action_) action_->add_gradient(d_actions_, controller, 1, tree_.size());
}

}  // namespace wordlaws::nn
