#include "nn/stack_lstm.h"

namespace wordlaws::nn {
namespace {

StackTape make_stack_tape(Network& network, std::size_t nodes, int width, const StackShape& shape) {
  Backend& backend = network.backend();
  return {.branching = shape.branching,
          .width = width,
          .bounds = shape.bounds,
          .values = backend.matrix(nodes, width, network.precision()),
          .reads = backend.matrix(nodes, width, network.precision()),
          .actions = backend.matrix(nodes, kStackActions),
          .strengths = backend.matrix(nodes, shape.depth),
          .weights = backend.matrix(nodes, shape.depth)};
}

CellShape with_feedback(CellShape shape) {
  shape.fed_back = shape.hidden;
  return shape;
}

}  // namespace

StackLstm::Norm::Norm(Network& network, const std::string& name, std::size_t nodes, int width)
    : gain(network.declare({name + ".weight", {}, {width}, {Initialiser::kConstant, 1}})),
      shift(network.declare({name + ".bias", {}, {width}, {Initialiser::kConstant, 0}})),
      normalised(network.backend().matrix(nodes, width, network.precision())),
      normalisers(network.backend().matrix(nodes, 2)),
      d_gains(network.tape(nodes, width, network.precision())),
      d_shifts(network.tape(nodes, width, network.precision())),
      sum(IndexedSum::make(network, {.rows = nodes, .width = width, .precision = network.precision()})) {}

StackLstm::StackLstm(Network& network, const Trie& trie, CellShape controller, const StackShape& shape)
    : network_(network),
      trie_(trie),
      output_(shape.output),
      tape_(make_stack_tape(network, trie.capacity(), controller.hidden, shape)),
      controller_(network, trie, with_feedback(std::move(controller)), tape_.reads),
      value_(network, {shape.name + ".value", tape_.width, tape_.width}, trie.capacity()),
      value_products_(network.backend().local(trie.widest(), tape_.width, network.product_precision())),
      action_products_(network.backend().local(trie.widest(), kStackActions)),
      d_reads_(network.tape(trie.capacity(), tape_.width, network.precision())),
      d_strengths_(network.tape(trie.capacity(), shape.depth)),
      d_values_(network.tape(trie.capacity(), tape_.width, network.precision())),
      d_actions_(network.tape(trie.capacity(), kStackActions, network.precision())),
      d_controller_(network.tape(trie.widest(), tape_.width, network.product_precision())) {
  if (shape.branching == Branching::kLearned) action_.emplace(network, shape.actions(tape_.width), trie.capacity());
  if (shape.normalises_entries) norm_.emplace(network, shape.name + ".entry_norm", trie.capacity(), tape_.width);
}

EntryNorm StackLstm::entry_norm() const {
  if (!norm_) return {};
  return {network_.values(norm_->gain), network_.values(norm_->shift), norm_->normalised, norm_->normalisers};
}

void StackLstm::step(int level, const BatchRng& rng) {
  controller_.step(level);
  const Matrix& states = controller_.outputs();
  network_.backend().run(
      trie_.begin(level), trie_.end(level),
      {value_.forward(states, value_products_), action_ ? action_->forward(states, action_products_) : Op(),
       StackForward{.trie = trie_.view(),
                    .tape = tape_,
                    .norm = entry_norm(),
                    .value_products = value_products_,
                    .action_products = action_products_,
                    .value_bias = value_.bias(),
                    .action_bias = action_ ? action_->bias() : nullptr,
                    .rng = rng}});
}

Sparse StackLstm::backward_level(int level, const Inflows& d_read) {
  const Matrix d_controller = d_controller_.numbered_from(trie_.begin(level));
  network_.backend().run(trie_.begin(level), trie_.end(level),
                         {StackBackward{.trie = trie_.view(),
                                        .tape = tape_,
                                        .norm = entry_norm(),
                                        .d_read = d_read,
                                        .d_reads = d_reads_,
                                        .d_value_products = d_values_,
                                        .d_gains = norm_ ? norm_->d_gains : Matrix{},
                                        .d_shifts = norm_ ? norm_->d_shifts : Matrix{},
                                        .d_action_products = d_actions_,
                                        .d_parent_strengths = d_strengths_},
                          value_.backward(d_values_, d_controller),
                          action_ ? accumulating(action_->backward(d_actions_, d_controller)) : Op()});
  return {d_controller};
}

void StackLstm::backward(const Sparse& d_outputs, const Sparse& d_contexts) {
  const bool reads_out = output_ == StackOutput::kRead;
  for (int level = trie_.last_level(); level >= 1; --level) {
    const Sparse d_states =
        backward_level(level, {controller_.d_feedback(level), reads_out ? d_outputs : Sparse{}, d_contexts});
    controller_.backward_level(level, d_states, reads_out ? Sparse{} : d_outputs);
  }
  controller_.finish_backward();
  value_.add_gradients(d_values_, controller_.outputs(), 1, trie_.size());
  if (action_) action_->add_gradients(d_actions_, controller_.outputs(), 1, trie_.size());
  if (!norm_) return;
  norm_->sum->add(norm_->d_gains, 1, trie_.size(), network_.gradient_matrix(norm_->gain), {});
  norm_->sum->add(norm_->d_shifts, 1, trie_.size(), network_.gradient_matrix(norm_->shift), {});
}

}  // namespace wordlaws::nn
