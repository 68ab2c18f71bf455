#pragma once

#include <span>
#include <vector>

namespace wordlaws {

// C(s) = Σ_{i ≤ M−s} (r_i − μ)(r_{i+s} − μ) / ((M − s) σ²) for s = 1 … max_lag, at index s − 1.
// σ² is the population variance. The series is not constant, and is longer than max_lag.
std::vector<double> autocorrelation(std::span<const double> series, std::size_t max_lag);

// Returns the sums of that numerator for s = 0 … max_lag, in one unit, over each of about `parts` stretches of i.
std::vector<std::vector<double>> partial_lagged_sums(std::span<const double> series, std::size_t max_lag,
                                                     std::size_t parts);

}  // namespace wordlaws
