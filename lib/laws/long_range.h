// Long-range correlation: C(s) ∝ s^-γ, with no value that is not positive.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/parse.h"
#include "laws/fit.h"

namespace wordlaws {

struct AcfOptions {
  std::uint64_t max_lag = 0;  // 0: min(1000, M/4), or as far as the fit goes; it never changes the fit
  Range fit;                  // by default lags 1 to 100
};

struct Correlation {
  std::uint64_t values = 0;  // M
  std::vector<double> acf;   // from lag 1
  std::uint64_t fit_from = 0, fit_to = 0, nonpositive_lags = 0;
  Estimate<PowerLaw> decay;  // its slope is −γ
  Estimate<double> p;        // against independent values
  Estimate<bool> long_range;
  double fitted_sum = 0;  // Σ C(s) over the fitted lags
};

// Missing if the series is constant, or too short for the lags asked for.
Estimate<Correlation> measure_correlation(std::span<const double> series, const AcfOptions& options);

}  // namespace wordlaws
