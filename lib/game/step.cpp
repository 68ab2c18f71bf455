#include "game/step.h"

namespace wordlaws {

void forward(Task& task, Sender& sender, Receiver& receiver, Estimator& estimator, const Round& round) {
  const DistinctMeanings meanings = sender.begin(task.meanings(), task.rows());
  sender.start(task.encode(meanings, sender.initial_states()));
  while (sender.step()) estimator.choose(round);
  estimator.transmit(round);
  if (!round.is_heard) return;
  receiver.listen(estimator.heard(), task.rows(), round.rng);
  estimator.score();
  task.score(round.rng);
}

void backward(Task& task, Sender& sender, Receiver& receiver, Estimator& estimator, std::uint64_t number) {
  estimator.weigh(number);
  const nn::Sparse d_outputs = task.score_backward();
  receiver.layer().backward(d_outputs, estimator.score_backward());
  task.encode_backward(sender.backward([&](int level) { return estimator.choose_backward(level); }));
}

void step(Task& task, Sender& sender, Receiver& receiver, Estimator& estimator, const nn::BatchRng& rng) {
  task.draw(rng);
  forward(task, sender, receiver, estimator, {rng, nn::Choice::kSample});
  backward(task, sender, receiver, estimator, rng.step);
}

}  // namespace wordlaws
