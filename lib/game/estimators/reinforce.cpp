#include "game/estimators/reinforce.h"

#include "game/estimators/prior.h"
#include "game/streams.h"

namespace wordlaws {
namespace {

class Reinforce final : public Estimator {
 public:
  Reinforce(const GameSettings& settings, const Seats& seats, const Task& task, const ObjectiveMemory& memory)
      : backend_(seats.backend),
        sender_(seats.sender),
        task_(task),
        noise_(seats.sender_network.is_trained() ? static_cast<float>(settings.noise) : 0),
        heard_(sender_.messages()),
        entropy_coefficients_(backend_.allocate<float>(seats.rows)) {
    const ObjectiveType& type = objective_type(settings.objective);
    if (noise_ > 0) heard_.symbols = backend_.allocate<int>(static_cast<std::size_t>(seats.rows) * heard_.stride);
    if (type.has_prior) prior_ = Prior::make(settings.prior, seats, heard_);
    if (seats.sender_network.is_trained())
      objective_ = type.make({settings, seats, memory, make_costs(settings, seats.rows, memory)});
  }

  void choose(const Round& round) override {
    const int level = sender_.trie().last_level();
    if (round.choice == nn::Choice::kGiven && level == Sender::kFirstSymbolLevel)
      backend_.upload(sender_.messages().symbols, round.given_symbols);
    sender_.head().choose(level, round.choice, round.rng.in_stream(kSymbolStream));
  }

  void transmit(const Round& round) override {
    if (noise_ == 0) return;
    backend_.run(0, task_.rows(),
                 {Transmit{.said = sender_.messages(),
                           .heard = heard_.symbols,
                           .alphabet = sender_.shape().messages.alphabet,
                           .first_letter = sender_.shape().messages.has_eos ? 1 : 0,
                           .noise = noise_,
                           .rng = round.rng.in_stream(kNoiseStream)}});
  }
  const nn::Sequences& heard() const override { return heard_; }

  void score() override {
    if (prior_) prior_->score(task_.rows());
  }
  const float* log_prior() const override { return prior_ ? prior_->scores() : nullptr; }

  void weigh(std::uint64_t step) override { objective_->weigh(step); }
  nn::Sparse score_backward() override { return prior_ ? prior_->backward() : nn::Sparse{}; }
  nn::Sparse choose_backward(int level) override {
    if (level == sender_.trie().last_level()) d_states_ = sender_.head().backward(entropy_coefficients_);
    return d_states_;
  }

 private:
  Costs make_costs(const GameSettings& settings, int rows, const ObjectiveMemory& memory) const {
    const auto positions = static_cast<std::size_t>(heard_.stride);
    return {.messages = sender_.messages(),
            .rows = rows,
            .losses = task_.losses(),
            .correct = task_.correct(),
            .log_sender = sender_.head().scores(),
            .log_prior = log_prior(),
            .state = memory.state,
            .length_penalty = static_cast<float>(settings.length_penalty),
            .entropy = static_cast<float>(settings.entropy.value_or(0)),
            .lazy_divisor = settings.lazy ? static_cast<float>(settings.lazy_divisor) : 0,
            .residuals = backend_.allocate<float>(rows * positions),
            .totals = backend_.allocate<float>(2 * positions),
            .sender_coefficients = sender_.head().coefficients(),
            .entropy_coefficients = entropy_coefficients_,
            .prior_coefficients = prior_ ? prior_->coefficients() : nullptr};
  }

  nn::Backend& backend_;
  Sender& sender_;
  const Task& task_;
  float noise_;
  nn::Sequences heard_;
  float* entropy_coefficients_;  // They are [rows].
  nn::Sparse d_states_;
  std::unique_ptr<Prior> prior_;
  std::unique_ptr<Objective> objective_;  // There is none in evaluation.
};

}  // namespace

std::unique_ptr<Estimator> make_reinforce(const GameSettings& settings, const Seats& seats, const Task& task,
                                          const ObjectiveMemory& memory) {
  return std::make_unique<Reinforce>(settings, seats, task, memory);
}

}  // namespace wordlaws
