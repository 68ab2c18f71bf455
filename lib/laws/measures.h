// The table of further measures: single numbers, which are computed only on request.
#pragma once

#include "laws/law.h"

namespace wordlaws {

struct Measure {
  Statistic statistic;
  std::uint64_t fewest_tokens = 1;  // It does not suit a shorter text.
  bool needs_order = false;
  bool is_of_diversity = false;  // The program diversity gives it.
  Estimate<double> (*measure)(const Corpus& corpus, const LawOptions& options);
};

std::span<const Measure> measures();
// Takes their keys joined by commas, or `all`. Throws UsageError for any other.
std::vector<const Measure*> parse_measures(std::string_view list);

// Adds those that the options ask for.
void add_measures(const Corpus& corpus, const LawOptions& options, Summary& summary);

}  // namespace wordlaws
