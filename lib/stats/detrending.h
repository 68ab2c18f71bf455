#pragma once

#include <span>

namespace wordlaws {

// Returns the root mean square of the series' running sum about a polynomial in each window, with windows laid from
// both ends. That is detrended fluctuation analysis (Kantelhardt et al. 2001).
double detrended_fluctuation(std::span<const double> centred, std::size_t window, std::size_t order);

// Subtracts the least-squares fit of 1, t, t², √t and log t. Returns the share of the variance that is left.
double remove_smooth_trend(std::span<double> series);

}  // namespace wordlaws
