// Many runs of ecgame-train, grouped by their settings.
#pragma once

#include <map>
#include <set>

#include "language/scores.h"
#include "stats/contrast.h"

namespace wordlaws {

struct RunGroup {
  std::map<std::string, std::string> settings;  // These are all that its runs must share.
  std::size_t runs = 0, learnt = 0, low_beta = 0, unfinished = 0;
  std::map<std::string, Replicates> statistics{};
  std::map<std::string, std::vector<double>> p_values{};
  std::map<std::string, std::map<double, Spread>> curves{};  // They are by the log's key and by step.
  // They are by rank, and empty if no meaning is commoner than another.
  std::map<double, Spread> lengths{}, optimal_lengths{};
};

struct RunGroups {
  std::vector<RunGroup> groups;
  double min_accuracy = 0;

  std::set<std::string> varied{};  // These settings are not the same in all groups.

  bool varies(const std::string& setting) const { return varied.contains(setting); }
  // Returns the settings that tell a group from the others, or else its space.
  std::string label(const RunGroup& group, std::string_view except = "") const;
};

struct RunThresholds {
  std::optional<double> min_beta;  // A run that ends with a lower β is left out.
  // A run under this plain training accuracy adds nothing to compositionality and abbreviation.
  double min_accuracy = kLearntAccuracy;
};

// Unfinished runs are left out too, and a note says how many.
RunGroups gather_runs(const std::vector<std::string>& folders, const ScoreOptions& options,
                      const RunThresholds& thresholds);

}  // namespace wordlaws
