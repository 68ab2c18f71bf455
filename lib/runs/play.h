// Trained agents at play, with no training.
#pragma once

#include "language/language.h"

namespace wordlaws {

// All but the first may be empty.
struct PlayOptions {
  std::string run;       // It is a run's directory.
  std::string receiver;  // It is another run, whose receiver listens.
  std::string meanings;  // It is a file of meanings, which take the place of the run's.
  std::string messages;  // It is a dump, whose messages take the place of the sender's.
};

Language play_run(const PlayOptions& options);

}  // namespace wordlaws
