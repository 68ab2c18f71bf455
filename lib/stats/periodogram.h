#pragma once

#include <span>
#include <vector>

namespace wordlaws {

// Returns |Σ_t (r_t − μ) e^(−2πi jt/M)|² for j = 1 … count, at index j − 1, in some one unit. It is right to about five
// digits, and needs memory only for the frequencies.
std::vector<double> low_periodogram(std::span<const double> series, std::size_t count);

}  // namespace wordlaws
