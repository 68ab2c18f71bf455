// The table of laws, and of the statistics that they give. Tables, summaries, controls and figures are made from it.
#pragma once

#include "corpus/corpus.h"
#include "laws/curve.h"
#include "laws/options.h"
#include "stats/summary.h"

namespace wordlaws {

// This is a column of wordlaws's table.
struct Statistic {
  std::string_view key;
  std::string_view label{};  // An axis is called this.
  bool is_compared = false;  // It is set beside the controls'.
  bool is_headline = false;  // If some text lacks it, a table of many says so.
};

struct Law {
  std::vector<Statistic> statistics;
  // Its other keys in a summary begin with one of the stems and an underscore, or are among the other keys.
  std::vector<std::string_view> key_stems, other_keys{};
  const CurveStyle* style;
  // Adds its results to the summary. If its curve depends on order, the corpus has kept that.
  Curve (*measure)(const Corpus& corpus, const LawOptions& options, Summary& summary);
};

std::span<const Law* const> laws();
// Returns the corpus's size, and then the statistics of each law.
const std::vector<Statistic>& statistics();
std::vector<std::string> statistic_keys();
// Returns whether a law may put this key in a summary.
bool is_law_key(std::string_view key);

Summary size_summary(const Census& census);

inline constexpr const char* kNoOrder = "a frequency list has no order";

// It holds all the laws of one corpus, with a curve for each.
struct Measurement {
  Summary summary;
  std::vector<Curve> curves;
};
Measurement measure_laws(const Corpus& corpus, const LawOptions& options);

// Unless a range is given, a law is not fitted to fewer types than this.
inline constexpr std::uint64_t kFewestTypes = 100;
Estimate<PowerLaw> too_few_types(std::uint64_t types);

}  // namespace wordlaws
