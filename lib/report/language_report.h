// The reports of msgstats on languages. A path is a dump or a run directory.
#pragma once

#include "language/scores.h"
#include "report/report.h"

namespace wordlaws {

Report language_report(const std::string& path, const ScoreOptions& options);
// It has a row for each dump of each path.
Report dump_series_report(const std::vector<std::string>& paths, const ScoreOptions& options);

}  // namespace wordlaws
