#include "laws/fluctuation.h"

#include <cmath>
#include <numeric>

namespace wordlaws {
namespace {

// Returns Σ (c − mean)² / (n − 1), from whole sums, so that equal counts give exactly 0.
double variance_from(__uint128_t squares, __uint128_t squared_total, std::uint64_t windows) {
  return static_cast<double>(squares * windows - squared_total) / static_cast<double>(windows) /
         static_cast<double>(windows - 1);
}

}  // namespace

void WindowCounts::add(std::span<const TypeId> ids) {
  std::uint64_t left = window_ - tokens_ % window_;
  for (const TypeId id : ids) {
    if (id == sums_.size()) sums_.emplace_back();
    if (sums_[id].open++ == 0) in_window_.push_back(id);
    if (--left > 0) continue;
    for (const TypeId seen : in_window_) {
      Sums& sums = sums_[seen];
      sums = {0, sums.counts + sums.open, sums.squares + sums.open * sums.open};
    }
    in_window_.clear();
    left = window_;
  }
  tokens_ += ids.size();
}

Point WindowCounts::moments(TypeId id) const {
  const Sums& sums = sums_[id];
  return {static_cast<double>(sums.counts) / static_cast<double>(windows()),
          std::sqrt(variance_from(sums.squares, static_cast<__uint128_t>(sums.counts) * sums.counts, windows()))};
}

double summed_variance(const Corpus& corpus, std::uint64_t window) {
  const Census& census = corpus.census;
  const std::uint64_t windows = census.tokens() / window;
  std::vector<std::uint32_t> open(census.types());
  std::vector<TypeId> carried;  // These are the open window's ids from earlier pieces.
  __uint128_t squares = 0, squared_totals = 0;
  corpus.read([&](std::span<const TypeId> ids) {
    while (!ids.empty()) {
      const auto part = ids.first(std::min<std::size_t>(ids.size(), window - carried.size()));
      ids = ids.subspan(part.size());
      std::uint64_t pairs = 0;
      for (const TypeId id : part) pairs += open[id]++;
      squares += 2 * pairs + part.size();
      if (carried.size() + part.size() < window) {
        carried.insert(carried.end(), part.begin(), part.end());
        break;
      }
      for (const TypeId id : part) open[id] = 0;
      for (const TypeId id : carried) open[id] = 0;
      carried.clear();
    }
  });
  // The last window is not whole, so it is taken out again.
  for (TypeId id = 0; id < open.size(); ++id) {
    const __uint128_t left_over = open[id], total = census.counts()[id] - left_over;
    squares -= left_over * left_over;
    squared_totals += total * total;
  }
  return variance_from(squares, squared_totals, windows);
}

}  // namespace wordlaws
