// The scores of emergent languages.
#pragma once

#include "language/abbreviation.h"
#include "language/reading.h"
#include "language/topsim.h"
#include "report/report.h"

namespace wordlaws {

struct ScoreOptions {
  DumpOptions dump;
  AbbreviationOptions abbreviation;
  TopsimOptions topsim;
};

struct ScoredLanguage {
  ScoredLanguage(const Dump& dump, const ScoreOptions& options);
  Summary summary;
  Figure figure;  // length by rank
};

// The keys of a summary that are results, not settings.
const std::vector<std::string>& language_figures();

Report language_report(const std::string& path, const ScoreOptions& options);
// A row for each dump of each path.
Report dump_series_report(const std::vector<std::string>& paths, const ScoreOptions& options);

}  // namespace wordlaws
