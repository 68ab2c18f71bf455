// Beta-VAE (Ueda and Taniguchi 2024): the cost is ℓ + α|m| + β (log S(m|x) − log P(m)). A symbol is charged it from its
// own position on, less the estimate of a critic, which sends no gradient to the sender's state.
#include "game/estimators/objective.h"

namespace wordlaws {
namespace {

constexpr int kCriticWidth = 64;

class VaeObjective final : public Objective {
 public:
  VaeObjective(const ObjectiveInputs& inputs, nn::Network& network, std::size_t nodes)
      : backend_(network.backend()),
        sender_(inputs.seats.sender),
        costs_(inputs.costs),
        rewo_target_(inputs.settings.beta ? 0 : static_cast<float>(inputs.settings.rewo_target)),
        first_layer_(network, critic_shapes(sender_.shape().hidden)[0], nodes),
        second_layer_(network, critic_shapes(sender_.shape().hidden)[1], nodes),
        products_(backend_.local(nodes, kCriticWidth)),
        hidden_(network.tape(nodes, kCriticWidth, network.precision())),
        d_hidden_(network.tape(nodes, kCriticWidth, network.precision())),
        values_(network.tape(nodes, 1)),
        d_values_(network.tape(nodes, 1, network.precision())) {
    costs_.charged = sender_.shape().messages.chosen();
  }

  void weigh(std::uint64_t step) override {
    const nn::Trie& trie = sender_.trie();
    backend_.run(
        trie.begin(Sender::kFirstSymbolLevel), trie.size(),
        {first_layer_.forward(sender_.states(), products_),
         Rectify{products_, hidden_, first_layer_.bias(), kCriticWidth}, second_layer_.forward(hidden_, values_)});
    backend_.run(0, costs_.rows, {ComputeSymbolCosts{costs_, trie.view(), values_, second_layer_.bias()}});
    backend_.run(0, costs_.charged, {TotalResiduals{costs_}});
    backend_.run(0, costs_.rows, {WeighSymbols{costs_}});
    backend_.run(
        0, 1,
        {TrackBatch{
            .costs = costs_, .step = static_cast<float>(step), .tracks_baseline = false, .rewo_target = rewo_target_}});
    train_critic();
  }

 private:
  void train_critic() {
    const nn::Trie& trie = sender_.trie();
    const int first = trie.begin(Sender::kFirstSymbolLevel);
    backend_.run(first, trie.size(),
                 {CriticBackward{.costs = costs_,
                                 .trie = trie.view(),
                                 .first_level = Sender::kFirstSymbolLevel,
                                 .hidden = hidden_,
                                 .d_hidden = d_hidden_,
                                 .d_value = d_values_,
                                 .output_weights = second_layer_.weights(),
                                 .width = kCriticWidth}});
    first_layer_.add_gradients(d_hidden_, sender_.states(), first, trie.size());
    second_layer_.add_gradients(d_values_, hidden_, first, trie.size());
  }

  nn::Backend& backend_;
  const Sender& sender_;
  Costs costs_;
  float rewo_target_;
  nn::Linear first_layer_, second_layer_;
  nn::Matrix products_, hidden_, d_hidden_;  // They are [the sender's nodes, kCriticWidth].
  nn::Matrix values_, d_values_;             // They are [the sender's nodes, 1].
};

}  // namespace

std::array<nn::LinearShape, 2> critic_shapes(int hidden) {
  return {{{"critic.0", hidden, kCriticWidth}, {"critic.2", kCriticWidth, 1}}};
}

std::unique_ptr<Objective> make_vae_objective(const ObjectiveInputs& inputs) {
  return std::make_unique<VaeObjective>(inputs, inputs.seats.sender_network, inputs.seats.sender.trie().capacity());
}

}  // namespace wordlaws
