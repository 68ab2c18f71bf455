// The autocorrelation of a series, and Tanaka-Ishii's criterion: C(s) ∝ s^-γ, with no value that is not positive.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "laws/options.h"
#include "stats/fit.h"

namespace wordlaws {

struct Correlation {
  std::uint64_t values = 0;  // This is M.
  std::vector<double> acf;   // It begins at lag 1.
  std::uint64_t fit_from = 0, fit_to = 0, nonpositive_lags = 0;
  Estimate<PowerLaw> decay;  // Its slope is −γ.
  Estimate<double> p;        // It is against independent values.
  double fitted_sum = 0;     // It is Σ C(s) over the fitted lags.

  // With these, another series is measured on the fitted lags alone.
  AcfOptions same_lags() const { return {fit_to, {fit_from, fit_to}}; }
};

// The result is missing if the series is constant, or too short for the lags asked for.
Estimate<Correlation> measure_correlation(std::span<const double> series, const AcfOptions& options);

}  // namespace wordlaws
