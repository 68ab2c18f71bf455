// Tests, over the seeds, of whether one setting changes the results of runs.
#pragma once

#include "runs/run_groups.h"

namespace wordlaws {

struct GroupComparisonOptions {
  std::string setting;
  std::vector<std::string> statistics;  // If there are none, all are compared.
  std::optional<double> margin;         // A difference that is surely smaller than this counts as none.
};

inline constexpr std::array<std::string_view, 14> kGroupComparisonColumns{
    "statistic", "a",    "b", "value_a",    "value_b", "difference", "error",
    "low",       "high", "p", "p_adjusted", "verdict", "test",       "group"};

// Returns a row for each statistic and each pair of groups that differ only in the setting. If the other settings vary
// too, the rows of the group `all` come first, and average over them.
std::vector<Summary> compare_groups(const RunGroups& all, const GroupComparisonOptions& options);

}  // namespace wordlaws
