// From the receiver's output to a guess at the meaning.
#pragma once

#include "game/agents/receiver.h"
#include "game/settings.h"
#include "game/tasks/kernels.h"
#include "game/tasks/meanings.h"

namespace wordlaws {

// A writer works on these. Its arrays have a row for each game.
struct WriterInputs {
  const MeaningTable& table;
  const int* meanings;
  const Receiver& receiver;
  int* message_lengths;
  nn::Sequences truths;
  int* guesses;  // They are laid out as the truths.
  int rows;
  bool guesses_throughout;  // It then guesses after every symbol, and not only where the message ends.

  // Returns the whole meaning as the target at those places.
  nn::Targets targets_at_messages() const {
    return {.values = truths.symbols,
            .stride = truths.stride,
            .position_stride = 0,
            .lengths = message_lengths,
            .first_level = 1,
            .last_only = !guesses_throughout};
  }
};

class Writer {
 public:
  // It is part of the receiver's network.
  static std::unique_ptr<Writer> make(MeaningWriter kind, nn::Network& network, const WriterInputs& inputs);
  virtual ~Writer() = default;

  // It is called whenever the receiver's weights have changed.
  virtual void prepare() {}
  // Makes the guesses, and returns the kernel that scores them, with the arguments that it knows.
  virtual ScoreGuess write(int rows, const nn::BatchRng& rng) = 0;
  // Returns the gradient at the receiver's outputs.
  virtual nn::Sparse backward() = 0;
};

}  // namespace wordlaws
