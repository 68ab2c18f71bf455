#include "game/estimators/objective.h"

namespace wordlaws {

using ObjectiveMaker = std::unique_ptr<Objective>(const ObjectiveInputs& inputs);
ObjectiveMaker make_message_objective, make_vae_objective;

std::span<const ObjectiveType> objective_types() {
  static constexpr std::array kTypes{
      ObjectiveType{.name = "reinforce", .make = make_message_objective},
      ObjectiveType{.name = "joint", .make = make_message_objective, .has_prior = true},
      ObjectiveType{
          .name = "vae", .make = make_vae_objective, .has_prior = true, .has_beta = true, .default_entropy = 0},
  };
  return kTypes;
}

}  // namespace wordlaws
