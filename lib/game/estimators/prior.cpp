#include "game/estimators/prior.h"

#include "game/estimators/kernels.h"

namespace wordlaws {
namespace {

// It predicts each symbol from the receiver's context before it.
class LearnedPrior final : public Prior {
 public:
  LearnedPrior(const Seats& seats, const nn::LinearShape& shape, const nn::Sequences& heard)
      : head_(seats.receiver_network, seats.receiver.trie(),
              {.name = shape.name,
               .inputs = shape.inputs,
               .classes = shape.outputs,
               .sequences = seats.rows,
               .positions = heard.stride},
              seats.receiver.layer().contexts(), heard.as_targets(0)) {}

  void score(int /*rows*/) override { head_.score(); }
  const float* scores() const override { return head_.scores(); }
  float* coefficients() const override { return head_.coefficients(); }
  nn::Sparse backward() override { return head_.backward(); }

 private:
  nn::Head head_;
};

class TabulatedPrior final : public Prior {
 public:
  TabulatedPrior(const Seats& seats, const FixedPrior::Steps& steps, const nn::Sequences& heard)
      : backend_(seats.backend),
        kernel_{.messages = heard,
                .log_stop = backend_.upload(steps.stop),
                .log_go = backend_.upload(steps.go),
                .scores = backend_.allocate<float>(static_cast<std::size_t>(seats.rows) * heard.stride)} {}

  void score(int rows) override { backend_.run(0, rows, {kernel_}); }
  const float* scores() const override { return kernel_.scores; }

 private:
  nn::Backend& backend_;
  ScorePrior kernel_;
};

}  // namespace

nn::LinearShape learned_prior_shape(int receiver_hidden, int alphabet) { return {"prior", receiver_hidden, alphabet}; }

std::unique_ptr<Prior> Prior::make(const std::string& name, const Seats& seats, const nn::Sequences& heard) {
  const ReceiverShape& receiver = seats.receiver.shape();
  if (name == kLearnedPrior)
    return std::make_unique<LearnedPrior>(seats, learned_prior_shape(receiver.hidden, receiver.messages.alphabet),
                                          heard);
  return std::make_unique<TabulatedPrior>(seats, FixedPrior(name, receiver.messages).steps(), heard);
}

}  // namespace wordlaws
