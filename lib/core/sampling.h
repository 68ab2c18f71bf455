// Weighted sampling by inversion.
#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "core/random.h"

namespace wordlaws {

inline std::vector<double> running_totals(std::span<const double> weights) {
  std::vector<double> totals(weights.size());
  std::partial_sum(weights.begin(), weights.end(), totals.begin());
  return totals;
}

// Returns an index drawn in proportion to the weights whose running totals are given. One of weight 0 is never drawn.
WL_ANYWHERE inline std::size_t pick_weighted(const double* totals, std::size_t count, std::uint64_t bits) {
  const double target = unit_interval(bits) * totals[count - 1];
  std::size_t first = 0;
  for (; count > 1; count -= count / 2) first += totals[first + count / 2 - 1] <= target ? count / 2 : 0;
  return first;
}

// This is Fisher and Yates's shuffle. Each `stream` gives another order.
template <class T>
void shuffle(std::span<T> items, const Random& random, std::uint64_t stream = 0, std::uint64_t part = 0) {
  std::array<std::uint64_t, 4> bits{};
  for (std::size_t i = 1; i < items.size(); ++i) {
    if (i == 1 || i % 4 == 0) bits = random.at(i / 4, stream, part);
    std::swap(items[i], items[below(bits[i % 4], i + 1)]);
  }
}

}  // namespace wordlaws
