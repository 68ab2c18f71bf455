// A sender learns another's language by cross-entropy, from its sampled messages for training meanings.
#pragma once

#include "game/game.h"
#include "game/tasks/readers.h"

namespace wordlaws {

class Imitation {
 public:
  Imitation(Environment& environment, nn::Precision precision);

  // Adds the gradient of one batch to the pupil's.
  void step(const Agent& teacher, const Agent& pupil, const nn::BatchRng& rng);
  // These are the last batch's, on the device.
  const int* meanings() const { return meanings_; }
  const nn::Sequences& messages() const { return sender_.messages(); }

 private:
  void speak(const Agent& agent, nn::Choice choice, const nn::BatchRng& rng);

  nn::Backend& backend_;
  const MeaningTable& table_;
  int rows_;
  std::size_t symbols_;  // A batch has room for so many.
  nn::Network network_;
  Sender sender_;
  std::unique_ptr<Reader> reader_;
  int *meanings_, *taught_;  // They are [rows] and [rows, max_length].
};

}  // namespace wordlaws
