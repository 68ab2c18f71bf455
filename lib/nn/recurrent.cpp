#include "nn/recurrent.h"

#include <algorithm>

namespace wordlaws::nn {
namespace {

CellTape make_tape(Network& network, std::size_t nodes, const CellShape& shape) {
  Backend& backend = network.backend();
  const int pitch = network.layout().pitch(shape.hidden);
  return {.kind = shape.kind,
          .hidden = shape.hidden,
          .pitch = pitch,
          .has_memory = cell_type(shape.kind).has_memory,
          .normalise = shape.normalise,
          .gates = network.tape(nodes, kCellBlocks * pitch, network.precision()),
          .memory = backend.matrix(nodes, shape.hidden),
          .state = backend.matrix(nodes, shape.hidden, network.precision()),
          .inverse_deviation = backend.allocate<float>(nodes)};
}

}  // namespace

Recurrent::Recurrent(Network& network, const Trie& trie, const CellShape& shape, const Matrix& feedback)
    : backend_(network.backend()),
      trie_(trie),
      works_in_place_(network.is_trained() && network.layout().slot_per_child),
      fed_back_(shape.fed_back),
      input_weights_(network, shape),
      input_(CellInput::make(network, trie, shape, input_weights_)),
      recurrence_(network, network.declare(shape.weight("weight_hh", {shape.hidden}))),
      tape_(make_tape(network, trie.capacity(), shape)),
      feedback_(feedback),
      initial_(backend_.local(trie.widest(), shape.hidden)),
      d_initial_(network.tape(trie.widest() + 1, shape.hidden, network.product_precision())),
      // Narrow levels wait for each other, since a product over few rows is slow, but wide ones cannot all be kept.
      window_(static_cast<int>(
          works_in_place_ ? trie.capacity() : std::min(trie.capacity(), std::max<std::size_t>(trie.widest(), 2048)))) {
  const int gates = cell_type(shape.kind).gates * tape_.pitch;
  products_ = works_in_place_ ? tape_.gates : backend_.local(trie.widest(), gates, network.product_precision());
  d_products_ = works_in_place_ ? tape_.gates : network.tape(window_, gates, network.precision());
  const auto by_slot = [&](int width) {
    return network.is_trained() ? backend_.matrix(trie.capacity(), width, network.precision())
                                : backend_.local(trie.widest(), width, network.precision());
  };
  parent_states_ = by_slot(shape.hidden);
  for (Carry& carry : carries_) {
    carry.state = network.tape(trie.widest(), shape.hidden, network.product_precision());
    carry.memory = network.tape(trie.widest(), shape.hidden);
    if (fed_back_ > 0) carry.feedback = network.tape(trie.widest(), fed_back_, network.product_precision());
  }
  if (fed_back_ == 0) return;
  feedback_projection_.emplace(network, input_weights_.weight, 1);
  parent_feedback_ = by_slot(fed_back_);
}

void Recurrent::prepare() {
  input_->prepare();
  first_stepped_ = 1;
}

void Recurrent::start(const Op& produce) {
  backend_.run(trie_.begin(1), trie_.end(1), {produce, StartState{tape_, initial_}});
  first_stepped_ = 2;
}

void Recurrent::step(int level) {
  const InputRows input = input_->rows_at(level);
  backend_.run(trie_.slots_begin(level), trie_.slots_end(level),
               {GatherRows{trie_.view().slot_parent,
                           {tape_.state, parent_states_, tape_.hidden},
                           {feedback_, parent_feedback_, fed_back_}},
                recurrence_.forward(parent_states_, products_),
                feedback_projection_ ? accumulating(feedback_projection_->forward(parent_feedback_, products_)) : Op(),
                CellForward{trie_.view(), tape_, input, products_}});
}

Sparse Recurrent::from_below(int level, Matrix Carry::* part) const {
  if (level == trie_.last_level()) return {};
  return {(carries_[(level + 1) % 2].*part).numbered_from(trie_.slots_begin(level + 1)), trie_.view().first_slot};
}

Matrix Recurrent::pending_d_products() const {
  return works_in_place_ ? d_products_ : d_products_.numbered_from(pending_end_ - window_);
}

Sparse Recurrent::backward_level(int level, const Sparse& d_state, const Sparse& more_d_state) {
  const int begin = trie_.slots_begin(level), end = trie_.slots_end(level);
  if (level == trie_.last_level()) pending_end_ = end;
  if (pending_end_ - begin > window_) flush_weight_gradients(end);
  const Matrix d_products = pending_d_products();
  const Carry& carry = carries_[level % 2];
  const bool sends_up = level > 1;  // The root needs no gradient.
  backend_.run(begin, end,
               {CellBackward{.trie = trie_.view(),
                             .tape = tape_,
                             .d_state = {from_below(level, &Carry::state), d_state, more_d_state},
                             .d_memory = from_below(level, &Carry::memory),
                             .d_recurrent = d_products,
                             .d_parent_memory = carry.memory.numbered_from(begin)},
                sends_up ? recurrence_.backward(d_products, carry.state.numbered_from(begin)) : Op(),
                sends_up && feedback_projection_
                    ? feedback_projection_->backward(d_products, carry.feedback.numbered_from(begin))
                    : Op()});
  return input_->backward_level(level, tape_.gates);
}

void Recurrent::flush_weight_gradients(int first_slot) {
  const Matrix d_products = pending_d_products();
  recurrence_.add_gradient(d_products, parent_states_, first_slot, pending_end_);
  if (feedback_projection_) feedback_projection_->add_gradient(d_products, parent_feedback_, first_slot, pending_end_);
  pending_end_ = first_slot;
}

void Recurrent::finish_backward() {
  flush_weight_gradients(trie_.slots_begin(first_stepped_));
  input_->add_gradient(tape_.gates, trie_.begin(first_stepped_));
}

void Recurrent::backward(const Sparse& d_outputs) {
  for (int level = trie_.last_level(); level >= first_stepped_; --level) backward_level(level, d_outputs, {});
  finish_backward();
}

const Matrix& Recurrent::backward_start() {
  backend_.run(trie_.begin(1), trie_.end(1),
               {StartBackward{tape_, from_below(1, &Carry::state), from_below(1, &Carry::memory), d_initial_}});
  return d_initial_;
}

}  // namespace wordlaws::nn
