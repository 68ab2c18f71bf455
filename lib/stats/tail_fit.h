// A power law for the tail of a distribution, by Clauset, Shalizi and Newman (2009).
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace wordlaws {

// It holds positive values, as the different ones in rising order and how often each occurs.
struct Histogram {
  std::vector<double> values, counts;
  bool discrete = false;

  // It sorts `sample`, and adds it after the values that it has.
  void append(std::span<double> sample);
};

struct TailFit {
  double alpha, xmin, ks;
  std::size_t first;  // The tail begins at this value of the histogram.
  double tail;        // The tail has so many observations.
  bool discrete;

  // Returns P(X ≥ x), for x ≥ xmin.
  double survival(double x) const;
  double log_density(double x) const;
  double standard_error() const;
  double normaliser = 1;
};

inline constexpr double kShortestTail = 10;

// Finds the α of greatest likelihood. Without `xmin`, the tail begins at the value with the least Kolmogorov-Smirnov
// distance. There is no fit if no tail has kShortestTail observations and two different values.
std::optional<TailFit> fit_tail(const Histogram& data, std::optional<double> xmin);

}  // namespace wordlaws
