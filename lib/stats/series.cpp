#include "stats/series.h"

#include <algorithm>
#include <cmath>

namespace wordlaws {

bool is_constant(std::span<const double> series) {
  return std::all_of(series.begin(), series.end(), [&](double value) { return value == series[0]; });
}

Centring::Centring(std::span<const double> series) {
  double largest = 0;
  for (const double value : series) largest = std::max(largest, std::abs(value));
  if (largest > 0) scale_ = std::ldexp(1.0, std::min(1000, -std::ilogb(largest)));
  const auto mean_deviation = [&] {
    constexpr std::size_t kRun = 1024;  // Summing in runs keeps rounding errors small.
    double total = 0;
    for (std::size_t begin = 0; begin < series.size(); begin += kRun) {
      double sum = 0;
      for (const double value : series.subspan(begin, std::min(kRun, series.size() - begin))) sum += (*this)(value);
      total += sum;
    }
    return total / static_cast<double>(series.size());
  };
  // The second pass finds what rounding took from the first.
  origin_ = mean_deviation();
  mean_ = mean_deviation();
}

}  // namespace wordlaws
