// The reports of fluctuation.
#pragma once

#include "laws/scaling.h"
#include "report/report.h"

namespace wordlaws {

struct ScalingMethod {
  std::string_view name, title, x_label, y_label, symbol;
  double uncorrelated;  // This is the exponent of a shuffled sequence.
};
inline constexpr ScalingMethod kTaylor{"taylor", "Taylor's law", "mean count μ", "standard deviation σ", "α", 0.5},
    kEbeling{"ebeling", "Ebeling-Neiman", "window", "summed variance", "η", 1},
    kDfa{"dfa", "Detrended fluctuation", "window", "fluctuation F", "α", 0.5};

Report scaling_report(const ScalingMethod& method, Scaling scaling);

}  // namespace wordlaws
