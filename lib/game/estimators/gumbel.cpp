#include "game/estimators/gumbel.h"

#include <cmath>

#include "game/streams.h"

namespace wordlaws {
namespace {

class Gumbel final : public Estimator {
 public:
  Gumbel(const GameSettings& settings, const Seats& seats, const Task& task, const ObjectiveMemory& memory)
      : settings_(settings),
        backend_(seats.backend),
        network_(seats.sender_network),
        sender_(seats.sender),
        soft_(sender_.shape().soft.value()),
        endings_(seats.endings),
        log_y_(network_.tape(sender_.trie().capacity(), soft_.symbols)),
        d_log_temperatures_(network_.tape(sender_.trie().capacity(), 1, network_.precision())) {
    soft_.first_level = Sender::kFirstSymbolLevel;
    tracked_.messages = sender_.messages();
    if (endings_.weights != nullptr) tracked_.messages.lengths = backend_.allocate<int>(seats.rows);
    tracked_.rows = seats.rows;
    tracked_.losses = task.losses();
    tracked_.correct = task.correct();
    tracked_.state = memory.state;
    if (!settings.learns_temperature) return;
    const auto first = static_cast<float>(std::log(settings.temperature));
    log_temperature_ = &network_.declare({kLogTemperature, {}, {1}, {nn::Initialiser::kConstant, first}});
    temperature_sum_ = nn::IndexedSum::make(
        network_, {.rows = sender_.trie().capacity(), .width = 1, .precision = network_.precision()});
  }

  void choose(const Round& round) override {
    temperature_ = static_cast<float>(scheduled_temperature(settings_, round.rng.step));
    const bool is_straight_through = settings_.estimator == EstimatorKind::kStraightThrough;
    sender_.head().choose(sender_.trie().last_level(),
                          nn::RelaxSymbol{relaxation(), is_straight_through, round.rng.in_stream(kSymbolStream)});
  }

  void transmit(const Round& /*round*/) override {
    if (endings_.weights != nullptr)
      backend_.run(0, soft_.sequences,
                   {WeighEndings{soft_, sender_.messages(), endings_.weights, tracked_.messages.lengths}});
  }
  const nn::Sequences& heard() const override { return sender_.messages(); }

  void score() override {}
  const float* log_prior() const override { return nullptr; }
  nn::Sparse score_backward() override { return {}; }

  void weigh(std::uint64_t step) override {
    const int positions = sender_.messages().stride;
    backend_.clear(soft_.d_weights, positions * soft_.sequences);
    if (endings_.weights != nullptr) {
      backend_.run(0, soft_.sequences,
                   {EndingsBackward{soft_, endings_.losses, positions, static_cast<float>(settings_.length_penalty)}});
    }
    backend_.run(
        0, 1,
        {TrackBatch{.costs = tracked_, .step = static_cast<float>(step), .tracks_baseline = false, .rewo_target = 0}});
  }

  nn::Sparse choose_backward(int level) override {
    nn::Head& head = sender_.head();
    const nn::Sparse d_states =
        head.backward_level(level, nn::RelaxBackward{relaxation(), head.d_products(), d_log_temperatures_});
    if (level > Sender::kFirstSymbolLevel) return d_states;
    head.add_gradients();
    if (log_temperature_ != nullptr) {
      temperature_sum_->add(d_log_temperatures_, sender_.trie().begin(level), sender_.trie().size(),
                            network_.gradient_matrix(*log_temperature_), {});
    }
    return d_states;
  }

 private:
  nn::Relaxation relaxation() const {
    return {sender_.head().tape(), soft_, log_y_, temperature_,
            log_temperature_ != nullptr ? network_.values(*log_temperature_) : nullptr};
  }

  const GameSettings& settings_;
  nn::Backend& backend_;
  nn::Network& network_;
  Sender& sender_;
  nn::SoftSequences soft_;
  SoftEndings endings_;
  Costs tracked_{};                        // It has only what TrackBatch reads.
  nn::Matrix log_y_, d_log_temperatures_;  // They are [the sender's nodes, symbols] and [the same, 1].
  float temperature_ = 1;
  const nn::Tensor* log_temperature_ = nullptr;
  std::unique_ptr<nn::IndexedSum> temperature_sum_;
};

}  // namespace

nn::SoftSequences make_soft_messages(nn::Backend& backend, const MessageSpace& messages, int rows) {
  const std::size_t all = static_cast<std::size_t>(messages.max_length) * rows;
  const nn::SoftSequences soft{backend.matrix(all, messages.alphabet), backend.matrix(all, messages.alphabet), rows,
                               messages.alphabet, 0};
  if (messages.chosen() < messages.max_length)
    backend.run(messages.chosen() * rows, messages.max_length * rows,
                {nn::OneHot{{}, 1, messages.alphabet, soft.weights}});
  return soft;
}

std::unique_ptr<Estimator> make_gumbel(const GameSettings& settings, const Seats& seats, const Task& task,
                                       const ObjectiveMemory& memory) {
  return std::make_unique<Gumbel>(settings, seats, task, memory);
}

double scheduled_temperature(const GameSettings& settings, std::uint64_t step) {
  const double decayed = settings.temperature * std::pow(settings.temperature_decay,
                                                         static_cast<double>(std::max<std::uint64_t>(step, 1) - 1));
  return std::max(decayed, std::min(settings.temperature, settings.min_temperature));
}

}  // namespace wordlaws
