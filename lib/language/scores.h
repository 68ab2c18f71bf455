// All the scores of a language.
#pragma once

#include <memory>

#include "language/abbreviation.h"
#include "language/dumps/reading.h"
#include "language/topsim.h"
#include "stats/summary.h"

namespace wordlaws {

struct ScoreOptions {
  DumpOptions dump;
  AbbreviationOptions abbreviation;
  TopsimOptions topsim;
  std::shared_ptr<const Language> against;  // If it is not null, the similarity to it is scored.
};

struct ScoredLanguage {
  ScoredLanguage(const Dump& dump, const ScoreOptions& options);

  Abbreviation of_all, of_correct;  // The second has only the meanings that were guessed correctly, which may be none.
  Summary summary;
};

// This is one of the main results in a summary.
struct LanguageStatistic {
  // Over many runs, some are averaged only where the run has learnt, and p-values are counted there.
  enum Kind { kOfAnyRun, kOfLearntRun, kPValue };
  std::string_view key;
  Kind kind;
};
std::span<const LanguageStatistic> language_statistics();

// Each dump's summary, in order.
std::vector<Summary> score_dumps(const std::vector<Dump>& dumps, const ScoreOptions& options);

}  // namespace wordlaws
