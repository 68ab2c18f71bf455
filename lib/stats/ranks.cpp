#include "stats/ranks.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wordlaws {

std::vector<double> standard_ranks(std::span<const double> values, std::span<const double> counts) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return values[a] < values[b]; });
  const double total =
      counts.empty() ? static_cast<double>(values.size()) : std::accumulate(counts.begin(), counts.end(), 0.0);
  std::vector<double> ranks(values.size());
  double before = 0, squares = 0;
  for (std::size_t begin = 0, end = 0; begin < order.size(); begin = end) {
    double tied = 0;
    for (; end < order.size() && values[order[end]] == values[order[begin]]; ++end)
      tied += counts.empty() ? 1 : counts[order[end]];
    const double rank = before + (tied - total) / 2;
    for (std::size_t i = begin; i < end; ++i) ranks[order[i]] = rank;
    squares += tied * rank * rank;
    before += tied;
  }
  if (squares == 0) return {};
  for (double& rank : ranks) rank /= std::sqrt(squares);
  return ranks;
}

double entropy_of(std::span<const double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  double entropy = 0;
  for (const double weight : weights) entropy -= weight > 0 ? weight / total * std::log2(weight / total) : 0;
  return entropy;
}

}  // namespace wordlaws
