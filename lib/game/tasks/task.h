// A task draws a batch, encodes the sender's input, and scores the receiver's output.
#pragma once

#include "game/agents/sender.h"
#include "language/language.h"

namespace wordlaws {

class Task {
 public:
  virtual ~Task() = default;

  // It is called whenever the agents' weights have changed.
  virtual void prepare() = 0;
  // A batch is drawn from the training meanings, as large as it can be, or given.
  virtual void draw(const nn::BatchRng& rng) = 0;
  virtual void set_batch(const std::vector<int>& meanings) = 0;
  virtual int rows() const = 0;
  // They are [rows], on the device.
  virtual const int* meanings() const = 0;

  // Returns the kernel that writes the sender's first states to `out`.
  virtual nn::Op encode(const DistinctMeanings& meanings, const nn::Matrix& out) = 0;
  // It is called once the receiver has listened.
  virtual void score(const nn::BatchRng& rng) = 0;
  // Both are [rows], on the device. The second is 1 or 0.
  virtual const float* losses() const = 0;
  virtual const float* correct() const = 0;

  // Returns the gradient of the mean loss at the receiver's outputs.
  virtual nn::Sparse score_backward() = 0;
  // `d_states` is the gradient of what `encode` wrote.
  virtual void encode_backward(const nn::Matrix& d_states) = 0;

  // Returns the last batch, with all but its messages and their priors.
  virtual std::vector<Utterance> outcomes() const = 0;
};

}  // namespace wordlaws
