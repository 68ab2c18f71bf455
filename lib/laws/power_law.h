// Whether the tail of some numbers follows a power law.
#pragma once

#include "io/numbers.h"
#include "stats/summary.h"
#include "stats/tail_fit.h"

namespace wordlaws {

struct TailOptions {
  enum Kind { kAuto, kDiscrete, kContinuous };  // With kAuto, whole numbers are discrete.
  Kind kind = kAuto;
  std::optional<double> xmin;
  std::uint64_t bootstrap = 0, seed = 1;
};
inline constexpr std::array<std::string_view, 3> kTailKinds{"auto", "discrete", "continuous"};

struct TailStudy {
  Histogram data;
  TailFit fit;
  Summary summary;
  std::vector<std::string> columns;  // These are the keys of its row in a table.
};

// Throws if a value is not positive, or the tail is too short to fit.
TailStudy study_tail(NumberSeries series, const TailOptions& options);

}  // namespace wordlaws
