#include "game/tasks/guessing.h"

#include "game/streams.h"
#include "game/tasks/pointer.h"
#include "game/tasks/readers.h"

namespace wordlaws {
namespace {

std::unique_ptr<Writer> make_writer(const GameSettings& settings, nn::Network& network, const WriterInputs& inputs) {
  return settings.discriminates() ? make_pointer(settings, network, inputs)
                                  : Writer::make(settings.meaning_writer, network, inputs);
}

class Guessing final : public Task {
 public:
  Guessing(const GameSettings& settings, const MeaningTable& table, const Seats& seats)
      : backend_(seats.backend),
        table_(table),
        loss_divisor_(settings.loss_divisor.value_or(table.space.width)),
        most_rows_(seats.rows),
        meanings_(backend_.allocate<int>(seats.rows)),
        truths_(backend_, table, seats.rows),
        guesses_(backend_.allocate<int>(static_cast<std::size_t>(seats.rows) * table.stride())),
        losses_(backend_.allocate<float>(seats.rows)),
        correct_(backend_.allocate<float>(seats.rows)),
        endings_(seats.endings),
        reader_(Reader::make(seats.sender_network, table,
                             encoder_shape(settings, std::min(seats.rows, table.space.size())))),
        writer_(make_writer(settings, seats.receiver_network,
                            {.table = table,
                             .meanings = meanings_,
                             .receiver = seats.receiver,
                             .message_lengths = seats.sender.messages().lengths,
                             .truths = truths_.sequences(),
                             .guesses = guesses_,
                             .rows = seats.rows,
                             .guesses_throughout = settings.impatient || endings_.weights != nullptr})) {}

  void prepare() override { writer_->prepare(); }

  void draw(const nn::BatchRng& rng) override {
    rows_ = most_rows_;
    backend_.run(0, rows_,
                 {DrawMeaning{table_.training_totals, table_.space.size(), rng.in_stream(kMeaningStream), meanings_}});
    truths_.fetch(meanings_, rows_);
  }

  void set_batch(const std::vector<int>& meanings) override {
    rows_ = static_cast<int>(meanings.size());
    backend_.upload(meanings_, meanings);
    truths_.fetch(meanings_, rows_);
  }

  int rows() const override { return rows_; }
  const int* meanings() const override { return meanings_; }
  const float* losses() const override { return losses_; }
  const float* correct() const override { return correct_; }

  nn::Op encode(const DistinctMeanings& meanings, const nn::Matrix& out) override {
    return reader_->read(meanings, out);
  }
  void encode_backward(const nn::Matrix& d_states) override { reader_->backward(d_states); }

  void score(const nn::BatchRng& rng) override {
    ScoreGuess kernel = writer_->write(rows_, rng.in_stream(kCandidateStream));
    kernel.endings = endings_.weights;
    kernel.ending_losses = endings_.losses;
    kernel.scale = static_cast<float>(1 / loss_divisor_);
    kernel.share = 1 / static_cast<float>(rows_);
    kernel.losses = losses_;
    kernel.correct = correct_;
    backend_.run(0, rows_, {kernel});
  }
  nn::Sparse score_backward() override { return writer_->backward(); }

  std::vector<Utterance> outcomes() const override {
    const Space& space = table_.space;
    const auto rows = static_cast<std::size_t>(rows_), stride = static_cast<std::size_t>(table_.stride());
    const auto meanings = backend_.download(meanings_, rows), guesses = backend_.download(guesses_, rows * stride);
    const auto correct = backend_.download(correct_, rows);
    std::vector<Utterance> outcomes;
    for (std::size_t row = 0; row < rows; ++row) {
      // A writer may run on past the longest string.
      const std::span guess = std::span(guesses).subspan(row * stride, stride);
      outcomes.push_back({.meaning = space.text_of(space.meaning(meanings[row])),
                          .message = {},
                          .weight = space.frequencies[meanings[row]],
                          .is_test = space.is_test[meanings[row]],
                          .guess = space.text_of(guess.back() != 0 ? guess : guess.first(stride - 1)),
                          .right = correct[row] > 0});
    }
    return outcomes;
  }

 private:
  nn::Backend& backend_;
  const MeaningTable& table_;
  double loss_divisor_;
  int most_rows_, rows_ = 0;
  int* meanings_;
  MeaningRows truths_;
  int* guesses_;  // They are laid out as the truths.
  float *losses_, *correct_;
  SoftEndings endings_;
  std::unique_ptr<Reader> reader_;
  std::unique_ptr<Writer> writer_;
};

}  // namespace

std::unique_ptr<Task> make_guessing(const GameSettings& settings, const MeaningTable& table, const Seats& seats) {
  return std::make_unique<Guessing>(settings, table, seats);
}

}  // namespace wordlaws
