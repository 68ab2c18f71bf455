#include "game/tasks/writers.h"

#include "game/agents/kernels.h"
#include "nn/head.h"

namespace wordlaws {
namespace {

ScoreGuess scoring(const nn::Head& head, const nn::HeadShape& shape, const nn::Targets& targets, const int* guesses) {
  return {.targets = targets,
          .guesses = guesses,
          .scores = head.scores(),
          .coefficients = head.coefficients(),
          .groups = shape.groups,
          .positions = shape.positions};
}

// This is a linear layer with a softmax for each of the meaning's values.
class LinearWriter : public Writer {
 public:
  LinearWriter(nn::Network& network, const WriterInputs& inputs)
      : inputs_(inputs),
        shape_{.name = "space.decoder",
               .inputs = inputs.receiver.shape().hidden,
               .groups = inputs.table.space.width,
               .classes = inputs.table.space.classes,
               .sequences = inputs.rows,
               .positions = inputs.receiver.shape().messages.max_length},
        head_(network, inputs.receiver.trie(), shape_, inputs.receiver.layer().outputs(), inputs.targets_at_messages(),
              inputs.guesses) {}

  ScoreGuess write(int /*rows*/, const nn::BatchRng& /*rng*/) override {
    head_.score();
    return scoring(head_, shape_, inputs_.targets_at_messages(), inputs_.guesses);
  }

  nn::Sparse backward() override { return head_.backward(); }

 private:
  WriterInputs inputs_;
  nn::HeadShape shape_;
  nn::Head head_;
};

// This is an LSTM that starts from the receiver's last output and writes the string. In training it is shown the true
// previous value, and in evaluation its own, where it has no scores; a blind one is shown nothing. The first level of
// its trie is the receiver's nodes at which a message ends, in their order.
class LstmWriter : public Writer {
 public:
  LstmWriter(nn::Network& network, const WriterInputs& inputs, bool is_blind)
      : backend_(network.backend()),
        inputs_(inputs),
        is_blind_(is_blind),
        is_shown_truths_(network.is_trained()),
        written_(is_shown_truths_
                     ? inputs.truths
                     : nn::Sequences{inputs.guesses, backend_.allocate<int>(inputs.rows), inputs.truths.stride}),
        shape_{.name = "space.output",
               .inputs = inputs.receiver.shape().hidden,
               .classes = inputs.table.space.classes,
               .sequences = inputs.rows,
               .positions = written_.stride},
        trie_(backend_, inputs.rows, std::vector<std::size_t>(written_.stride + 1, inputs.rows)),
        cell_(network, trie_,
              {.embedding_name = "space.write_embedding",
               .name = "space.writer",
               .suffix = "_l0",
               .kind = nn::cell_named("lstm"),
               .symbols = inputs.table.space.classes,
               .embedding = inputs.receiver.shape().embedding,
               .hidden = shape_.inputs}),
        head_(network, trie_, shape_, cell_.outputs(), written_.as_targets(kFirstValueLevel),
              is_shown_truths_ ? inputs.guesses : nullptr),
        endings_(backend_, inputs.receiver.trie()) {}

  ScoreGuess write(int rows, const nn::BatchRng& /*rng*/) override {
    cell_.prepare();
    trie_.plant(rows);
    trie_.grow({.values = inputs_.receiver.trie().view().last_node, .stride = 1});
    cell_.start(nn::Copy{inputs_.receiver.layer().outputs(), cell_.initial(), shape_.inputs, trie_.view().symbol});
    if (!is_shown_truths_) backend_.run(0, rows, {BlankSequence{written_}});
    for (int position = 0; trie_.grow(shown_at(position)); ++position) {
      cell_.step(trie_.last_level());
      if (!is_shown_truths_)
        head_.choose(trie_.last_level(), nn::Choice::kLikeliest, {Random(0, Purpose::kEvaluation), 0, 0});
    }
    if (is_shown_truths_) head_.score();
    return scoring(head_, shape_, inputs_.truths.as_targets(kFirstValueLevel), inputs_.guesses);
  }

  nn::Sparse backward() override {
    cell_.backward(head_.backward());
    endings_.select(inputs_.targets_at_messages());
    return {cell_.backward_start().numbered_from(-1), endings_.starts()};
  }

 private:
  static constexpr int kFirstValueLevel = 2;

  // It is shown 0 first.
  nn::Keys shown_at(int position) const {
    return {.values = position == 0 || is_blind_ ? nullptr : written_.symbols + position - 1,
            .stride = written_.stride,
            .lengths = written_.lengths,
            .position = position};
  }

  nn::Backend& backend_;
  WriterInputs inputs_;
  bool is_blind_, is_shown_truths_;
  nn::Sequences written_;
  nn::HeadShape shape_;
  nn::Trie trie_;
  nn::Recurrent cell_;
  nn::Head head_;
  nn::Selection endings_;
};

}  // namespace

std::unique_ptr<Writer> Writer::make(MeaningWriter kind, nn::Network& network, const WriterInputs& inputs) {
  if (kind == MeaningWriter::kLinear) return std::make_unique<LinearWriter>(network, inputs);
  return std::make_unique<LstmWriter>(network, inputs, kind == MeaningWriter::kBlindLstm);
}

}  // namespace wordlaws
