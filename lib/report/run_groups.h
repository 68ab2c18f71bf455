// Many runs of ecgame-train, grouped by their settings.
#pragma once

#include "report/language_report.h"

namespace wordlaws {

// Runs that end with β under `min_beta` are left out, as are unfinished ones; it says how many.
Report run_groups_report(const std::vector<std::string>& folders, const ScoreOptions& options,
                         std::optional<double> min_beta);

}  // namespace wordlaws
