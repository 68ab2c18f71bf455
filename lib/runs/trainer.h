// The training loop of one run, with its reports and checkpoints.
#pragma once

#include "runs/run_directory.h"

namespace wordlaws {

struct TrainedRun {
  Language language;
  std::vector<Json> log;
};

struct CheckpointPolicy {
  RunDirectory* directory = nullptr;  // If it is null, nothing is stored.
  double checkpoint_seconds = 0;
  std::string label{};  // It goes before the run's notes and progress.
};

// Returns the bytes that one run needs on the device. Throws if there are not so many.
double check_fits(const nn::Backend& device, const Settings& settings, const Space& space);

// Goes on from the directory's checkpoint, if it has one. If the work is cancelled, it saves before it throws.
TrainedRun run_training(nn::Backend& backend, const Settings& settings, const Space& space,
                        const CheckpointPolicy& policy);

}  // namespace wordlaws
