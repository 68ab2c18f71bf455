#pragma once

#include "io/numbers.h"
#include "report/report.h"

namespace wordlaws {

struct TailOptions {
  enum Kind { kAuto, kDiscrete, kContinuous };  // whole numbers are discrete
  Kind kind = kAuto;
  std::optional<double> xmin;
  std::uint64_t bootstrap = 0, seed = 1;
};
inline constexpr std::array<std::string_view, 3> kTailKinds{"auto", "discrete", "continuous"};

// The report of powerfit. Throws if a value is not positive, or the tail is too short to fit.
Report tail_report(NumberSeries series, const TailOptions& options);

}  // namespace wordlaws
