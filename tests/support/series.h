#pragma once

#include <numeric>

#include "support/harness.h"

namespace wordlaws {

// Unit noise, plus unit AR(1) processes with these correlation times.
inline std::vector<double> noisy_series(std::size_t size, const std::vector<double>& times, std::uint64_t seed = 0) {
  Draws draws(size + seed);
  std::vector<double> series(size), states(times.size());
  for (double& value : series) {
    for (std::size_t k = 0; k < times.size(); ++k) {
      const double kept = std::exp(-1 / times[k]);
      states[k] = kept * states[k] + std::sqrt(1 - kept * kept) * draws.normal();
    }
    value = std::accumulate(states.begin(), states.end(), draws.normal());
  }
  return series;
}

}  // namespace wordlaws
