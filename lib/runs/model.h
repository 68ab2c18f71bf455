// All of a run that is on its device.
#pragma once

#include "game/imitation.h"
#include "runs/schedule.h"

namespace wordlaws {

class Model {
 public:
  // Evaluation plays at most so many meanings at once, in f32.
  static constexpr int kEvaluatedRows = 256;

  // Its agents have no weights until they begin or are restored. For training, the precision must be settled.
  Model(nn::Backend& device, const Settings& run_settings, const Space& meanings, nn::Use use);

  // Plays the next step, and updates its agents. Returns false if a weight is no longer finite.
  bool train_step();

  const Settings& settings;
  const Space& space;
  Environment environment;
  std::unique_ptr<Game> training;        // It is null unless the model is for training.
  std::unique_ptr<Imitation> imitation;  // It is null unless generations are trained.
  Game evaluation;
  std::unique_ptr<Schedule> schedule;
  std::uint64_t step = 0;

 private:
  int* not_finite_;
};

}  // namespace wordlaws
