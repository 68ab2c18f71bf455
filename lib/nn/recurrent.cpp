#include "nn/recurrent.h"

#include <algorithm>

namespace wordlaws::nn {

Recurrent::Recurrent(Context& context, const Tree& tree, const CellShape& shape, const Matrix& feedback)
    : backend_(context.backend),
      tree_(tree),
      fed_back_(shape.fed_back),
      // Narrow levels wait for each other, since a product over few rows is slow; wide ones cannot all be kept.
      window_(static_cast<int>(std::min(tree.capacity(), std::max<std::size_t>(tree.widest(), 2048)))),
      table_(context, shape),
      recurrence_(context, shape.declare(context.parameters, "weight_hh", shape.gates(), shape.hidden)),
      tape_{shape.kind,
            shape.hidden,
            shape.normalise,
            context.tape(tree.capacity(), 4 * shape.hidden, context.precision),
            backend_.matrix(tree.capacity(), shape.hidden),
            backend_.matrix(tree.capacity(), shape.hidden, context.precision),
            backend_.allocate<float>(tree.capacity())},
      feedback_(feedback),
      products_(backend_.local(tree.widest(), shape.gates())),
      scratch_(backend_.local(tree.widest(), 5 * shape.hidden)),
      d_products_(context.tape(window_, shape.gates(), context.precision)),
      d_initial_(context.tape(tree.widest() + 1, shape.hidden)) {
  const auto by_slot = [&](int width) {
    return context.training ? backend_.matrix(tree.capacity(), width, context.precision)
                            : backend_.local(tree.widest(), width, context.precision);
  };
  parent_states_ = by_slot(shape.hidden);
  for (Carry& carry : carries_) {
    carry = {context.tape(tree.widest(), shape.hidden), context.tape(tree.widest(), shape.hidden),
             fed_back_ > 0 ? context.tape(tree.widest(), fed_back_) : Matrix{}};
  }
  if (fed_back_ == 0) return;
  feedback_projection_.emplace(context, table_.input_weights(), shape.embedding, fed_back_);
  parent_feedback_ = by_slot(fed_back_);
}

void Recurrent::start(const Op& produce) {
  backend_.run(Work::kVector, tree_.begin(1), tree_.end(1), {produce, StartState{tape_, scratch_}});
}

void Recurrent::step(int level) {
  const int* parents = tree_.view().slot_node;
  backend_.run(
      Work::kVector, tree_.slots_begin(level), tree_.slots_end(level),
      {Copy{tape_.state, parent_states_, tape_.hidden, parents}, recurrence_.forward(parent_states_, products_),
       feedback_projection_ ? Copy{feedback_, parent_feedback_, fed_back_, parents} : Op(),
       feedback_projection_ ? feedback_projection_->forward(parent_feedback_, products_, /*accumulate=*/true) : Op(),
       CellForward{tree_.view(), tape_, table_.table(), products_, scratch_}});
}

Sparse Recurrent::from_below(int level, Matrix Carry::*part) const {
  if (level == tree_.last_level()) return {};
  return {(carries_[(level + 1) % 2].*part).numbered_from(tree_.slots_begin(level + 1)), tree_.view().slot};
}

void Recurrent::unstep(int level, const Sparse& a, const Sparse& b) {
  const int begin = tree_.slots_begin(level), end = tree_.slots_end(level);
  if (level == tree_.last_level()) pending_end_ = end;
  if (pending_end_ - begin > window_) flush_weight_gradients(end);
  const Matrix d_products = d_products_.numbered_from(pending_end_ - window_);
  const Carry& carry = carries_[level % 2];
  backend_.run(
      Work::kVector, begin, end,
      {CellBackward{tree_.view(),
                    tape_,
                    {from_below(level, &Carry::state), a, b},
                    from_below(level, &Carry::memory),
                    d_products,
                    carry.memory.numbered_from(begin),
                    scratch_},
       recurrence_.backward(d_products, carry.state.numbered_from(begin)),
       feedback_projection_ ? feedback_projection_->backward(d_products, carry.feedback.numbered_from(begin)) : Op()});
}

void Recurrent::flush_weight_gradients(int first_slot) {
  const Matrix d_products = d_products_.numbered_from(pending_end_ - window_);
  recurrence_.add_gradient(d_products, parent_states_, first_slot, pending_end_);
  if (feedback_projection_) feedback_projection_->add_gradient(d_products, parent_feedback_, first_slot, pending_end_);
  pending_end_ = first_slot;
}

void Recurrent::finish(int first_level) {
  flush_weight_gradients(tree_.slots_begin(first_level));
  table_.add_gradient(tape_.gates, tree_, tree_.begin(first_level));
}

void Recurrent::backward(int first_level, const Sparse& a, const Sparse& b) {
  for (int level = tree_.last_level(); level >= first_level; --level) unstep(level, a, b);
  finish(first_level);
}

const Matrix& Recurrent::d_initial() {
  backend_.run(Work::kVector, tree_.begin(1), tree_.end(1),
               {StartGradient{tape_, from_below(1, &Carry::state), from_below(1, &Carry::memory), d_initial_}});
  return d_initial_;
}

}  // namespace wordlaws::nn
