#include "runs/model.h"

namespace wordlaws {

Model::Model(nn::Backend& device, const Settings& run_settings, const Space& meanings, nn::Use use)
    : settings(run_settings),
      space(meanings),
      environment(device, settings, space),
      training(use == nn::Use::kTraining
                   ? std::make_unique<Game>(environment, use, settings.precision.value(), settings.batch)
                   : nullptr),
      imitation(training && settings.generations > 1
                    ? std::make_unique<Imitation>(environment, settings.precision.value())
                    : nullptr),
      evaluation(environment, nn::Use::kEvaluation, nn::Precision::kF32, kEvaluatedRows),
      schedule(std::make_unique<Schedule>(environment, settings)),
      not_finite_(device.allocate<int>(1)) {}

bool Model::train_step() {
  const Turn turn = schedule->pick(++step);
  const auto [sender, receiver] = turn.pair;
  const nn::BatchRng rng{Random(settings.seed, Purpose::kTraining), step, 0};
  if (turn.teacher != nullptr) {
    imitation->step(*turn.teacher, sender, rng);
  } else {
    training->seat(sender, receiver);
    training->step(rng);
    receiver.update({settings.receiver_learning_rate.value_or(settings.learning_rate), settings.l2}, not_finite_);
  }
  if (turn.trains_sender) {
    sender.update({settings.sender_learning_rate.value_or(settings.learning_rate), settings.l2}, not_finite_);
  } else {
    sender.clear_gradients();
  }
  int not_finite = 0;
  environment.backend.copy_bytes(&not_finite, not_finite_, sizeof not_finite);
  return not_finite == 0;
}

}  // namespace wordlaws
