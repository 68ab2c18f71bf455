// One objective for every game: the expectation of c = ℓ + α|m| − w log P(m) + v log S(m|x). It gives the sender's
// symbols their weights, c less a baseline, and keeps the baselines, the critic and β.
#pragma once

#include "game/decoder.h"
#include "game/sender.h"

namespace wordlaws {

class Objective {
 public:
  // `log_prior` is null if there is no prior, and `prior_weights` unless it is learned.
  Objective(nn::Context& context, const Model& model, const Sender& sender, const Decoder& decoder,
            const float* log_prior, float* prior_weights, int rows);

  // After the batch is played and before backward. It trains the critic too.
  void weigh();
  const float* entropy_weights() const { return entropy_weights_; }

  // Every checkpoint has a prior and a critic, as PyTorch's model does, whether or not its game trains them.
  static void declare_idle_tensors(Model& model);

 private:
  // Estimates the cost to come from the sender's state, to which it sends no gradient.
  struct Critic {
    static constexpr int kWidth = 64;
    Critic(nn::Context& context, int inputs, std::size_t nodes);
    nn::Linear first, second;
    nn::Matrix products, hidden, values, d_hidden, d_values;
  };

  const Model& model_;
  const Sender& sender_;
  const float* right_;
  nn::Costs costs_;
  float *entropy_weights_, *prior_weights_;
  std::optional<Critic> critic_;
};

}  // namespace wordlaws
