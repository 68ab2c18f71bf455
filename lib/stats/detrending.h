#pragma once

#include <span>

namespace wordlaws {

// Detrended fluctuation analysis (Kantelhardt et al. 2001): the root mean square of the series' running sum about a
// polynomial in each window, with windows laid from both ends.
double detrended_fluctuation(std::span<const double> centred, std::size_t window, std::size_t order);

}  // namespace wordlaws
