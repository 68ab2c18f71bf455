#include "game/decoder.h"

namespace wordlaws {

Decoder::Writer::Writer(nn::Context& context, const Model& model, const nn::Tree& receiver_tree, int rows)
    : tree(model.backend, rows, std::vector<std::size_t>(model.table_width() + 1, rows)),
      cell(context, tree,
           {"space.write_embedding", "space.writer", "_l0", "", nn::CellKind::kLstm, model.space.classes,
            model.settings.embedding, model.settings.receiver_hidden}),
      endings(model.backend, receiver_tree) {}

Decoder::Decoder(nn::Context& context, const Model& model, const Receiver& receiver, int* message_lengths, int rows)
    : model_(model),
      receiver_(receiver),
      meanings_(model, rows),
      writer_(model.settings.writes_sequences() ? std::make_unique<Writer>(context, model, receiver.tree(), rows)
                                                : nullptr),
      writes_alone_(writer_ && !context.training),
      guesses_(model.backend.allocate<int>(static_cast<std::size_t>(rows) * model.table_width())),
      guess_lengths_(model.backend.allocate<int>(rows)),
      at_messages_{
          meanings_.values(), model.table_width(), 0, message_lengths, 1, /*last_only=*/!model.settings.impatient},
      targets_(writer_ ? nn::Targets{meanings_.values(), model.table_width(), 1, meanings_.lengths(), 2, false}
                       : at_messages_),
      written_(writes_alone_ ? nn::Targets{guesses_, model.table_width(), 1, guess_lengths_, 2, false} : targets_),
      groups_(writer_ ? 1 : model.space.width),
      positions_(writer_ ? model.table_width() : model.settings.max_length),
      losses_(model.backend.allocate<float>(rows)),
      right_(model.backend.allocate<float>(rows)),
      head_(context, writer_ ? writer_->tree : receiver.tree(),
            {writer_ ? "space.output" : "space.decoder", model.settings.receiver_hidden, groups_, model.space.classes,
             rows, positions_, targets_.last_only},
            writer_ ? writer_->cell.states() : receiver.outputs(), written_, writes_alone_ ? nullptr : guesses_) {}

void Decoder::write(Writer& writer, int rows) {
  const bool is_blind = model_.settings.meaning_coder == MeaningCoder::kLstmBlind;
  writer.cell.prepare();
  writer.tree.plant(rows);
  writer.tree.grow({receiver_.tree().view().last_node, 1});
  writer.cell.start(
      nn::Copy{receiver_.outputs(), writer.cell.initial(), model_.settings.receiver_hidden, writer.tree.view().symbol});
  if (writes_alone_)
    model_.backend.run(nn::Work::kLight, 0, rows, {nn::BlankMessage{{guesses_, guess_lengths_, positions_}}});
  // It is shown 0 first, and then the previous value unless it is blind.
  for (int position = 0;; ++position) {
    const int* previous = position == 0 || is_blind ? nullptr : written_.values + position - 1;
    if (!writer.tree.grow({previous, model_.table_width(), 0, written_.lengths, position})) return;
    writer.cell.step(position + 2);
    if (writes_alone_) head_.choose(position + 2, nn::Choice::kLikeliest, {Random(0, Purpose::kEvaluation), 0, 0});
  }
}

void Decoder::guess(const int* meanings, int rows) {
  meanings_.fetch(meanings, rows);
  if (writer_) write(*writer_, rows);
  if (!writes_alone_) head_.score();
  model_.backend.run(nn::Work::kLight, 0, rows,
                     {nn::Reconstruction{targets_, guesses_, head_.scores(), groups_, positions_,
                                         static_cast<float>(1 / model_.settings.loss_divisor),
                                         1 / static_cast<float>(rows), losses_, right_, head_.weights()}});
}

nn::Sparse Decoder::backward() {
  if (!writer_) return head_.backward();
  writer_->cell.backward(2, head_.backward());
  writer_->endings.select(at_messages_);
  return {writer_->cell.d_initial().numbered_from(-1), writer_->endings.starts()};
}

}  // namespace wordlaws
