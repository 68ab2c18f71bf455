#pragma once

#include <span>

namespace wordlaws {

bool is_constant(std::span<const double> series);

// Maps a series to deviations from its mean, scaled by a power of two to the order of 1. It loses nothing of values
// near 1e9 with a small spread, and lets no square overflow.
class Centring {
 public:
  explicit Centring(std::span<const double> series);
  double operator()(double value) const { return (value * scale_ - origin_) - mean_; }
  double scale() const { return scale_; }

 private:
  double scale_ = 1, origin_ = 0, mean_ = 0;
};

}  // namespace wordlaws
