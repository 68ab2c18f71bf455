// A training run, from the user's request to its language.
#pragma once

#include "game/config.h"
#include "io/json.h"
#include "language/language.h"

namespace wordlaws {

struct RunOptions {
  std::string out;  // empty: nothing is stored
  bool resume = false;
  double checkpoint_seconds = 60;
};

struct TrainedRun {
  Language language;
  std::vector<Json> log;
};

// With an output directory, SIGINT and SIGTERM end the process after a checkpoint.
TrainedRun train(const SettingsRequest& request, const RunOptions& options);

}  // namespace wordlaws
