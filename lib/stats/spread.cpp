#include "stats/spread.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wordlaws {

double Spread::mean() const {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double Spread::deviation() const {
  const double centre = mean();
  double squares = 0;
  for (const double value : values) squares += (value - centre) * (value - centre);
  return std::sqrt(squares / static_cast<double>(values.size() - 1));
}

std::optional<double> Spread::standard_error() const {
  if (values.size() < 2) return std::nullopt;
  return deviation() / std::sqrt(static_cast<double>(values.size()));
}

double Spread::quantile(double p) const {
  std::vector<double> sorted = values;
  std::sort(sorted.begin(), sorted.end());
  const double place = p * static_cast<double>(sorted.size() - 1);
  const auto lower = static_cast<std::size_t>(place);
  return std::lerp(sorted[lower], sorted[std::min(lower + 1, sorted.size() - 1)], place - std::floor(place));
}

}  // namespace wordlaws
