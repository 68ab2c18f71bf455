#include "runs/model.h"

namespace wordlaws {

Model::Model(nn::Backend& device, const Settings& run_settings, const Space& meanings, nn::Use use)
    : settings(run_settings),
      space(meanings),
      environment(device, settings, space),
      training(use == nn::Use::kTraining
                   ? std::make_unique<Game>(environment, use, settings.precision.value(), settings.batch)
                   : nullptr),
      evaluation(environment, nn::Use::kEvaluation, nn::Precision::kF32, kEvaluatedRows),
      schedule(Schedule::make(environment)),
      not_finite_(device.allocate<int>(1)) {}

bool Model::train_step() {
  const auto [sender, receiver] = schedule->pick(++step);
  training->seat(sender, receiver);
  training->step({Random(settings.seed, Purpose::kTraining), step, 0});
  for (Agent* agent : {&sender, &receiver}) agent->update({settings.learning_rate, settings.l2}, not_finite_);
  int not_finite = 0;
  environment.backend.copy_bytes(&not_finite, not_finite_, sizeof not_finite);
  return not_finite == 0;
}

}  // namespace wordlaws
