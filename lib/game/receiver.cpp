#include "game/receiver.h"

namespace wordlaws {
namespace {

std::optional<nn::Stack> make_stack(nn::Context& context, const nn::Tree& tree, const Settings& s) {
  if (s.receiver != ReceiverKind::kStack) return std::nullopt;
  const std::array bounds{static_cast<float>(s.pop_bound), static_cast<float>(s.push_bound),
                          static_cast<float>(s.read_bound)};
  return nn::Stack(context, tree, "receiver", s.receiver_hidden, s.max_length, s.branching, bounds);
}

nn::CellShape receiver_cell(const Settings& s) {
  nn::CellShape shape{"receiver.embedding", "receiver.lstm", "_l0",       "",
                      nn::CellKind::kLstm,  s.alphabet,      s.embedding, s.receiver_hidden};
  if (s.receiver == ReceiverKind::kGru) {
    shape.name = "receiver.gru";
    shape.kind = nn::CellKind::kGru;
  } else if (s.receiver == ReceiverKind::kStack) {
    shape.name = "receiver.cell";
    shape.suffix = "";
    shape.fed_back = s.receiver_hidden;
    shape.normalise = s.layer_norm;
  }
  return shape;
}

}  // namespace

Receiver::Receiver(nn::Context& context, const Model& model, int rows)
    : shares_prefixes_(model.settings.branching != nn::Branching::kRandom),
      tree_(model.backend, rows,
            nn::growing_widths(shares_prefixes_ ? model.settings.alphabet : rows, model.settings.alphabet,
                               model.settings.max_length, rows)),
      stack_(make_stack(context, tree_, model.settings)),
      cell_(context, tree_, receiver_cell(model.settings), stack_ ? stack_->reads() : nn::Matrix{}) {}

void Receiver::listen(const nn::Messages& heard, int rows, const nn::Dice& dice) {
  cell_.prepare();
  tree_.plant(rows);
  for (int position = 0;
       tree_.grow({heard.symbols + position, heard.max_length, 0, heard.lengths, position, shares_prefixes_});
       ++position) {
    cell_.step(position + 1);
    if (stack_) stack_->step(position + 1, cell_.states(), dice);
  }
}

void Receiver::backward(const nn::Sparse& a, const nn::Sparse& b) {
  if (!stack_) return cell_.backward(1, a, b);
  for (int level = tree_.last_level(); level >= 1; --level)
    cell_.unstep(level, stack_->unstep(level, {cell_.d_feedback(level), a, b}));
  cell_.finish(1);
  stack_->finish(cell_.states());
}

}  // namespace wordlaws
