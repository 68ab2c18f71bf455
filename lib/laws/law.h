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
  std::string_view label{};    // An axis or a sentence calls it this.
  std::string_view meaning{};  // A page explains it so.
  bool is_compared = true;     // It is a measurement, which has an error and is set beside those of other texts.
  bool is_headline = false;    // If some text lacks it, a table of many says so.
  double error_decay = 0.5;    // Its standard error is in proportion to the length to the power of minus this.
  bool is_tally = false;       // It counts rare events, so its variance is in proportion to its value.
  bool has_own_error = false;  // Its law gives KEY_error.
};

inline std::string error_key(std::string_view key) { return std::string(key) + "_error"; }

struct Law {
  std::vector<Statistic> statistics;
  // Its other keys in a summary begin with one of the stems and an underscore, or are among the other keys.
  std::vector<std::string_view> key_stems, other_keys{};
  const CurveStyle* style;
  // Adds its results to the summary. If its curve depends on order, the corpus has kept that.
  Curve (*measure)(const Corpus& corpus, const LawOptions& options, Summary& summary);
};

std::span<const Law* const> laws();
// Returns the corpus's size, the statistics of each law, and the measures that are asked for.
std::vector<Statistic> statistics(const LawOptions& options);
std::vector<Statistic> compared_statistics(const LawOptions& options);
// Returns whether a law or a measure may put this key in a summary.
bool is_law_key(std::string_view key, const LawOptions& options);

Summary size_summary(const Census& census);

inline constexpr const char* kNoOrder = "a frequency list has no order";

// It holds all the laws of one corpus, with a curve for each.
struct Measurement {
  Summary summary;
  std::vector<Curve> curves;
};
Measurement measure_laws(const Corpus& corpus, const LawOptions& options);

// Returns the compared statistics of a summary, in their order.
using StatisticValues = std::vector<std::optional<double>>;
StatisticValues values_in(const Summary& summary, const LawOptions& options);
// Measures them alone, as for a replicate.
StatisticValues measure_values(const Corpus& corpus, LawOptions options);

// Unless a range is given, a law is not fitted to fewer types than this.
inline constexpr std::uint64_t kFewestTypes = 100;
Estimate<PowerLaw> too_few_types(std::uint64_t types);

}  // namespace wordlaws
