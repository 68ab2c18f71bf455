#include "game/objective.h"

namespace wordlaws {

Objective::Critic::Critic(nn::Context& context, int inputs, std::size_t nodes)
    : first(context, "critic.0", inputs, kWidth),
      second(context, "critic.2", kWidth, 1),
      products(context.backend.local(nodes, kWidth)),
      hidden(context.tape(nodes, kWidth, context.precision)),
      values(context.tape(nodes, 1)),
      d_hidden(context.tape(nodes, kWidth, context.precision)),
      d_values(context.tape(nodes, 1, context.precision)) {}

Objective::Objective(nn::Context& context, const Model& model, const Sender& sender, const Decoder& decoder,
                     const float* log_prior, float* prior_weights, int rows)
    : model_(model),
      sender_(sender),
      right_(decoder.right()),
      costs_{sender.messages(),
             rows,
             model.settings.chosen(),
             decoder.losses(),
             sender.output().scores(),
             log_prior,
             model.trend,
             model.settings.objective == ObjectiveKind::kVae,
             model.settings.lazy,
             static_cast<float>(model.settings.length_penalty),
             model.backend.allocate<float>(static_cast<std::size_t>(rows) * model.settings.max_length),
             model.backend.allocate<float>(2 * model.settings.max_length)},
      entropy_weights_(model.backend.allocate<float>(rows)),
      prior_weights_(prior_weights) {
  if (costs_.vae) critic_.emplace(context, model.settings.hidden, sender.tree().capacity());
}

void Objective::weigh() {
  using nn::Work;
  nn::Backend& backend = model_.backend;
  const Settings& settings = model_.settings;
  const nn::Tree& tree = sender_.tree();
  const int first = tree.begin(nn::kSenderFirstLevel);
  if (critic_) {
    backend.run(Work::kVector, first, tree.size(),
                {critic_->first.projection().forward(sender_.states(), critic_->products),
                 nn::Rectify{critic_->products, critic_->hidden, critic_->first.bias(), Critic::kWidth},
                 critic_->second.projection().forward(critic_->hidden, critic_->values)});
  }
  backend.run(Work::kLight, 0, costs_.batch,
              {nn::Charge{costs_, tree.view(), critic_ ? critic_->values : nn::Matrix{},
                          critic_ ? critic_->second.bias() : nullptr}});
  backend.run(Work::kLight, 0, costs_.vae ? costs_.chosen : 1, {nn::TotalResiduals{costs_}});
  float* const input_baselines = settings.baseline == BaselineKind::kPerInput ? model_.input_baselines : nullptr;
  backend.run(Work::kVector, tree.begin(1), tree.end(1),
              {nn::WeighSymbols{costs_, tree.view(), input_baselines, static_cast<float>(settings.entropy.value_or(0)),
                                sender_.output().weights(), entropy_weights_, prior_weights_}});
  backend.run(Work::kHeavy, 0, 1,
              {nn::FollowTrend{costs_, right_, static_cast<float>(model_.step), costs_.vae && !settings.beta,
                               static_cast<float>(settings.rewo_target)}});
  if (!critic_) return;
  backend.run(Work::kVector, first, tree.size(),
              {nn::CriticGradient{costs_, tree.view(), critic_->hidden, critic_->d_hidden, critic_->d_values,
                                  critic_->second.weights(), Critic::kWidth}});
  critic_->first.add_gradient(critic_->d_hidden, sender_.states(), first, tree.size());
  critic_->second.add_gradient(critic_->d_values, critic_->hidden, first, tree.size());
}

void Objective::declare_idle_tensors(Model& model) {
  const Settings& settings = model.settings;
  nn::LinearTensors{model.parameters, "prior", settings.receiver_hidden, settings.alphabet, /*trained=*/false};
  nn::LinearTensors{model.parameters, "critic.0", settings.hidden, Critic::kWidth, /*trained=*/false};
  nn::LinearTensors{model.parameters, "critic.2", Critic::kWidth, 1, /*trained=*/false};
}

}  // namespace wordlaws
