// The plain game and the joint likelihood: every symbol is charged its message's whole cost, ℓ + α|m| − log P(m), of
// which the last term needs a prior.
#include "game/estimators/objective.h"

namespace wordlaws {
namespace {

class MessageObjective final : public Objective {
 public:
  explicit MessageObjective(const ObjectiveInputs& inputs)
      : backend_(inputs.seats.backend),
        trie_(inputs.seats.sender.trie()),
        costs_(inputs.costs),
        input_baselines_(inputs.settings.baseline == BaselineKind::kPerInput ? inputs.memory.input_baselines
                                                                             : nullptr) {}

  void weigh(std::uint64_t step) override {
    backend_.run(0, costs_.rows, {ComputeMessageCosts{costs_}});
    backend_.run(0, 1, {TotalResiduals{costs_}});
    backend_.run(trie_.begin(1), trie_.end(1), {WeighMessages{costs_, trie_.view(), input_baselines_}});
    backend_.run(
        0, 1,
        {TrackBatch{.costs = costs_, .step = static_cast<float>(step), .tracks_baseline = true, .rewo_target = 0}});
  }

 private:
  nn::Backend& backend_;
  const nn::Trie& trie_;
  Costs costs_;
  float* input_baselines_;
};

}  // namespace

std::unique_ptr<Objective> make_message_objective(const ObjectiveInputs& inputs) {
  return std::make_unique<MessageObjective>(inputs);
}

}  // namespace wordlaws
