// An estimator turns the sender's logits into messages, and the task's losses into the sender's gradient.
#pragma once

#include "nn/kernels/head.h"
#include "nn/trie.h"

namespace wordlaws {

// This says how one batch is played.
struct Round {
  nn::BatchRng rng;
  nn::Choice choice;
  std::vector<int> given_symbols{};  // Under Choice::kGiven they are the messages, [rows, max_length].
  bool is_heard = true;              // Otherwise only the sender plays, and the guesses and priors mean nothing.
};

class Estimator {
 public:
  virtual ~Estimator() = default;

  // Chooses the symbols of the position to which the sender has just stepped.
  virtual void choose(const Round& round) = 0;
  // Sends the finished messages through the channel. They are then `heard`.
  virtual void transmit(const Round& round) = 0;
  virtual const nn::Sequences& heard() const = 0;
  // Scores the messages under the prior, once the receiver has listened.
  virtual void score() = 0;
  // The log-probabilities of the symbols heard are [rows, max_length], on the device. Without a prior they are null.
  virtual const float* log_prior() const = 0;

  // Weighs the batch's costs, and moves the baselines. It comes before the two below. `step` counts from 1.
  virtual void weigh(std::uint64_t step) = 0;
  // Returns the gradient at the receiver's contexts.
  virtual nn::Sparse score_backward() = 0;
  // Returns the gradient at the sender's states of a level. It is asked for each, from the last, once the receiver and
  // the sender's later levels have gone back.
  virtual nn::Sparse choose_backward(int level) = 0;
};

}  // namespace wordlaws
