// From the user's request to trained runs.
#pragma once

#include "runs/config.h"
#include "runs/trainer.h"

namespace wordlaws {

struct RunOptions {
  std::string out;  // If it is empty, nothing is stored.
  bool resume = false;
  double checkpoint_seconds = 60;
};

// With an output directory, cancelling takes effect after a checkpoint.
TrainedRun train(const SettingsRequest& request, const RunOptions& options);

// Reads "1-24" or "1,3,7-9", and returns the seeds in rising order.
std::vector<std::uint64_t> parse_seeds(std::string_view text);
// Finishes the run of each seed in OUT/seed-N. It waits for one that another process has, and goes on past one that
// fails; at the end it throws if any did.
void train_seeds(const SettingsRequest& request, const RunOptions& options, const std::vector<std::uint64_t>& seeds);

}  // namespace wordlaws
