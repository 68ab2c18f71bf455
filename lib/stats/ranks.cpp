#include "stats/ranks.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/parallel.h"
#include "core/sampling.h"
#include "stats/tail_fit.h"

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

std::optional<double> rank_correlation(std::span<const double> x, std::span<const double> y,
                                       std::span<const double> counts) {
  const std::vector<double> by_x = standard_ranks(x, counts), by_y = standard_ranks(y, counts);
  if (by_x.empty() || by_y.empty()) return std::nullopt;
  double correlation = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) correlation += counts[i] * by_x[i] * by_y[i];
  return correlation;
}

void replace_by_ranks(std::span<double> series) {
  constexpr std::size_t kSample = 8192;
  std::vector<double> sample(std::min(series.size(), kSample));
  for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = series[i * series.size() / sample.size()];
  Histogram known;
  known.append(sample);
  // The share for a value just under known value i is at 2i, and for that value itself at 2i + 1.
  std::vector<double> shares{0};
  for (const double count : known.counts) {
    for (int half = 0; half < 2; ++half)
      shares.push_back(shares.back() + count / 2 / static_cast<double>(sample.size()));
  }
  parallel_ranges(series.size(), 1 << 16, [&](std::size_t begin, std::size_t end) {
    for (double& value : series.subspan(begin, end - begin)) {
      const std::size_t i = count_up_to(known.values.data(), known.values.size(), value);
      value = shares[i > 0 && known.values[i - 1] == value ? 2 * i - 1 : 2 * i];
    }
  });
}

double entropy_of(std::span<const double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  double entropy = 0;
  for (const double weight : weights) entropy -= weight > 0 ? weight / total * std::log2(weight / total) : 0;
  return entropy;
}

}  // namespace wordlaws
