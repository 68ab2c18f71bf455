// From the receiver's output to a guess at the meaning.
#pragma once

#include "game/agents/receiver.h"
#include "game/settings.h"
#include "game/tasks/kernels.h"
#include "game/tasks/space.h"

namespace wordlaws {

// A writer works on these. Its arrays have a row for each game.
struct WriterInputs {
  const Space& space;
  const Receiver& receiver;
  int* message_lengths;
  nn::Sequences truths;
  int* guesses;  // They are laid out as the truths.
  int rows;
  bool is_impatient;
};

class Writer {
 public:
  // It is part of the receiver's network.
  static std::unique_ptr<Writer> make(MeaningWriter kind, nn::Network& network, const WriterInputs& inputs);
  virtual ~Writer() = default;

  // Makes the guesses, and returns the kernel that scores them, with the arguments that it knows.
  virtual ScoreGuess write(int rows) = 0;
  // Returns the gradient at the receiver's outputs.
  virtual nn::Sparse backward() = 0;
};

}  // namespace wordlaws
