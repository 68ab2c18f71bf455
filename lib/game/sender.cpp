#include "game/sender.h"

namespace wordlaws {
namespace {

std::vector<std::size_t> sender_widths(const Model& model, int rows) {
  auto widths = nn::growing_widths(model.space.size(), model.settings.alphabet - 1, model.settings.chosen(), rows);
  widths.insert(widths.begin(), +widths.front());
  return widths;
}

}  // namespace

Sender::Sender(nn::Context& context, const Model& model, int rows)
    : model_(model),
      messages_{model.backend.allocate<int>(static_cast<std::size_t>(rows) * model.settings.max_length),
                model.backend.allocate<int>(rows), model.settings.max_length},
      tree_(model.backend, rows, sender_widths(model, rows)),
      encoder_(Encoder::make(context, model, std::min(rows, model.space.size()))),
      cell_(context, tree_,
            {"sender.embedding", "sender.cell", "", "sender.start", model.settings.sender, model.settings.alphabet,
             model.settings.embedding, model.settings.hidden, 0, model.settings.layer_norm}),
      output_(context, tree_,
              {"sender.output", model.settings.hidden, 1, model.settings.alphabet, rows, messages_.max_length,
               /*selective=*/false},
              cell_.states(),
              {messages_.symbols, messages_.max_length, 1, messages_.lengths, nn::kSenderFirstLevel, false}) {}

void Sender::speak(const int* meanings, int rows, nn::Choice choice, const nn::Dice& dice,
                   const std::vector<int>& given) {
  model_.backend.run(nn::Work::kLight, 0, rows, {nn::BlankMessage{messages_}});
  if (choice == nn::Choice::kGiven) model_.backend.upload(messages_.symbols, given);
  cell_.prepare();
  tree_.plant(rows);
  tree_.grow({meanings, 1});
  cell_.start(encoder_->encode(tree_.view().symbol + 1, tree_.end(1) - 1, cell_.initial()));
  nn::Keys previous{.constant = model_.settings.alphabet};  // the start vector
  for (int position = 0; tree_.grow(previous); ++position) {
    cell_.step(tree_.last_level());
    output_.choose(tree_.last_level(), choice, dice);
    if (position + 1 == model_.settings.chosen()) return tree_.close();
    previous = {messages_.symbols + position, messages_.max_length, 0, messages_.lengths, position + 1};
  }
}

void Sender::backward(const float* entropy_weights) {
  cell_.backward(nn::kSenderFirstLevel, output_.backward(entropy_weights));
  encoder_->backward(cell_.d_initial(), tree_.end(1) - 1);
}

}  // namespace wordlaws
