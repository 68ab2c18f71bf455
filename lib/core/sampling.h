// Weighted sampling by inversion, and shuffling.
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

// Returns how many of the sorted values are at most `target`. It has no branch to mispredict.
WL_ANYWHERE inline std::size_t count_up_to(const double* sorted, std::size_t count, double target) {
  std::size_t first = 0;
  for (++count; count > 1; count -= count / 2) first += sorted[first + count / 2 - 1] <= target ? count / 2 : 0;
  return first;
}

// Returns an index drawn in proportion to the weights whose running totals are given. One of weight 0 is never drawn.
WL_ANYWHERE inline std::size_t pick_weighted(const double* totals, std::size_t count, std::uint64_t bits) {
  return count_up_to(totals, count - 1, unit_interval(bits) * totals[count - 1]);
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

// Returns the numbers below `count` in such an order.
inline std::vector<std::size_t> permutation(std::size_t count, const Random& random, std::uint64_t stream = 0) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  shuffle(std::span(order), random, stream);
  return order;
}

}  // namespace wordlaws
