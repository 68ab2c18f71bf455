#include "game/tasks/pointer.h"

#include <algorithm>
#include <numeric>

#include "game/tasks/pointer_kernels.h"
#include "game/tasks/readers.h"

namespace wordlaws {
namespace {

DrawCandidates drawing_from(nn::Backend& backend, const Space& space) {
  std::vector<int> pool(space.size()), places(space.size());
  std::iota(pool.begin(), pool.end(), 0);
  const auto tests =
      std::stable_partition(pool.begin(), pool.end(), [&](int meaning) { return !space.is_test[meaning]; });
  for (int place = 0; place < space.size(); ++place) places[pool[place]] = place;
  return {.meanings = nullptr,
          .pool = backend.upload(pool),
          .places = backend.upload(places),
          .training = static_cast<int>(tests - pool.begin()),
          .all = space.size(),
          .count = 0,
          .rng = {Random(0, Purpose::kEvaluation), 0, 0},
          .shown = nullptr};
}

// In training, each different candidate of a batch is viewed once. In evaluation the weights stay, so every meaning is
// viewed once beforehand; and since its batches are not drawn, a game then draws as many candidates as a batch has.
class Pointer final : public Writer {
 public:
  Pointer(const GameSettings& settings, nn::Network& network, const WriterInputs& inputs)
      : backend_(network.backend()),
        inputs_(inputs),
        is_trained_(network.is_trained()),
        drawing_(drawing_from(backend_, inputs.table.space)) {
    constexpr int kViewedInEvaluation = 4096;
    const ReceiverShape& receiver = inputs.receiver.shape();
    const int width = receiver.hidden, positions = receiver.messages.max_length, meanings = inputs.table.space.size();
    const int count = settings.candidates.value_or(settings.batch), guesses = inputs.guesses_throughout ? positions : 1;
    const bool is_of_batch = is_trained_ && !settings.candidates;
    const std::size_t all_guesses = static_cast<std::size_t>(inputs.rows) * guesses;
    showings_ = is_of_batch ? count : inputs.rows * count;
    most_viewed_ = std::min(meanings, is_trained_ ? showings_ : kViewedInEvaluation);
    viewer_ = Reader::make(network, inputs.table, {"space.viewer", MeaningReader::kLinear, 0, width, most_viewed_});
    products_ = backend_.local(most_viewed_, width);
    drawing_.meanings = inputs.meanings;
    drawing_.count = count;
    drawing_.shown = backend_.allocate<int>(showings_);
    if (is_trained_) {
      candidates_.emplace(backend_, showings_, std::vector<std::size_t>(1, most_viewed_));
    } else {
      std::vector<int> numbers(meanings);
      std::iota(numbers.begin(), numbers.end(), 0);
      all_meanings_ = backend_.upload(numbers);
    }
    pointing_ = {
        .receiver = inputs.receiver.trie().view(),
        .targets = inputs.targets_at_messages(),
        .rows = inputs.rows,
        .positions = positions,
        .guesses = guesses,
        .count = count,
        .width = width,
        .is_of_batch = is_of_batch,
        .shown = is_of_batch ? inputs.meanings : drawing_.shown,
        .view_rows = candidates_ ? candidates_->view().last_node : nullptr,
        .views = backend_.matrix(1 + (is_trained_ ? most_viewed_ : meanings), width, network.product_precision()),
        .heard = backend_.matrix(all_guesses, width, network.product_precision()),
        .weights = backend_.matrix(all_guesses, count)};
    scores_ = backend_.allocate<float>(static_cast<std::size_t>(inputs.rows) * positions);
    coefficients_ = backend_.allocate<float>(static_cast<std::size_t>(inputs.rows) * positions);
    d_heard_ = network.tape(all_guesses, width, network.product_precision());
    d_outputs_ = network.tape(inputs.receiver.trie().capacity(), width, network.product_precision());
    d_products_ = network.tape(1 + most_viewed_, width, network.product_precision());
  }

  void prepare() override {
    for (int first = 0; !is_trained_ && first < drawing_.all; first += most_viewed_)
      view({all_meanings_ + first, std::min(most_viewed_, drawing_.all - first)},
           pointing_.views.numbered_from(-first));
  }

  ScoreGuess write(int rows, const nn::BatchRng& rng) override {
    drawing_.rng = rng;
    if (!pointing_.is_of_batch) backend_.run(0, rows, {drawing_});
    if (candidates_) {
      candidates_->plant(showings_);
      candidates_->grow({.values = pointing_.shown, .stride = 1});
      candidates_->grow({});  // Every sequence ends, and so learns its node.
      view({candidates_->view().symbol + 1, candidates_->size() - 1}, pointing_.views);
    }
    backend_.run(
        0, rows * pointing_.guesses,
        {PointAt{pointing_, inputs_.receiver.layer().outputs(), inputs_.table.values, scores_, inputs_.guesses}});
    return {.targets = pointing_.targets,
            .guesses = inputs_.guesses,
            .scores = scores_,
            .coefficients = coefficients_,
            .groups = inputs_.table.space.width,
            .positions = pointing_.positions};
  }

  nn::Sparse backward() override {
    const nn::Trie& candidates = candidates_.value();
    backend_.run(0, pointing_.rows * pointing_.guesses, {PointBackward{pointing_, coefficients_, d_heard_}});
    backend_.run(1, candidates.size(), {ViewBackward{pointing_, candidates.view(), d_products_}});
    viewer_->backward(d_products_);
    backend_.run(1, inputs_.receiver.trie().size(), {HeardBackward{pointing_, d_heard_, d_outputs_}});
    return {d_outputs_};
  }

 private:
  void view(const DistinctMeanings& meanings, const nn::Matrix& views) {
    const nn::Op read = viewer_->read(meanings, products_);
    backend_.run(1, meanings.count + 1, {read, Squash{products_, views, pointing_.width}});
  }

  nn::Backend& backend_;
  WriterInputs inputs_;
  bool is_trained_;
  int showings_, most_viewed_;
  DrawCandidates drawing_;
  Pointing pointing_{};
  std::unique_ptr<Reader> viewer_;
  std::optional<nn::Trie> candidates_;  // Its one level has the different candidates of a batch.
  const int* all_meanings_ = nullptr;
  float *scores_, *coefficients_;     // They are [rows, positions].
  nn::Matrix products_, d_products_;  // They are [1 + different candidates, width], and the first is local.
  nn::Matrix d_heard_, d_outputs_;    // They are [rows × guesses, width] and [the receiver's nodes, width].
};

}  // namespace

std::unique_ptr<Writer> make_pointer(const GameSettings& settings, nn::Network& network, const WriterInputs& inputs) {
  return std::make_unique<Pointer>(settings, network, inputs);
}

}  // namespace wordlaws
