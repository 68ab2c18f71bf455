// The training loop of one run, with its reports and checkpoints.
#pragma once

#include "runs/run_directory.h"

namespace wordlaws {

struct TrainedRun {
  Language language;
  std::vector<Json> log;
};

struct Keeping {
  RunDirectory* directory = nullptr;  // null: nothing is stored
  double checkpoint_seconds = 0;
  std::string label{};  // goes before the run's notes and progress
};

// The bytes that one run needs on the device. Throws if there are not so many.
double check_fits(const nn::Backend& device, const Settings& settings, const Space& space);

// Goes on from the directory's checkpoint, if it has one. Throws Stopped, after saving, if a stop is asked.
TrainedRun run_training(nn::Backend& backend, const Settings& settings, const Space& space, const Keeping& keeping);

}  // namespace wordlaws
