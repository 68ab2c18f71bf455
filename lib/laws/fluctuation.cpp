#include "laws/fluctuation.h"

#include <cmath>
#include <numeric>

namespace wordlaws {
namespace {

// Σ (c − mean)² / (n − 1), from whole sums, so that equal counts give exactly 0.
double variance_from(__uint128_t squares, __uint128_t squared_total, std::uint64_t windows) {
  return static_cast<double>(squares * windows - squared_total) / static_cast<double>(windows) /
         static_cast<double>(windows - 1);
}

// In four lanes, which the compiler may not choose by itself.
double dot_product(std::span<const double> a, std::span<const double> b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

void remove_component(std::span<double> values, std::span<const double> unit) {
  const double along = dot_product(values, unit);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] -= along * unit[i];
}

std::vector<std::vector<double>> orthonormal_polynomials(std::size_t size, std::size_t order) {
  std::vector<std::vector<double>> basis;
  for (std::size_t degree = 0; degree <= order; ++degree) {
    std::vector<double> next(size, 1);
    for (std::size_t i = 0; degree > 0 && i < size; ++i)
      next[i] = basis.back()[i] * (static_cast<double>(i) - static_cast<double>(size - 1) / 2);
    for (const auto& lower : basis) remove_component(next, lower);
    const double norm = std::sqrt(dot_product(next, next));
    for (double& value : next) value /= norm;
    basis.push_back(std::move(next));
  }
  return basis;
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

double summed_variance(const Census& census, std::uint64_t window) {
  const std::span<const TypeId> sequence = census.sequence();
  const std::uint64_t windows = sequence.size() / window;
  std::vector<std::uint32_t> open(census.types());
  __uint128_t squares = 0, squared_totals = 0;
  for (std::uint64_t i = 0; i < windows; ++i) {
    const auto tokens = sequence.subspan(i * window, window);
    std::uint64_t pairs = 0;
    for (const TypeId id : tokens) pairs += open[id]++;
    for (const TypeId id : tokens) open[id] = 0;
    squares += 2 * pairs + window;
  }
  for (const TypeId id : sequence.subspan(windows * window)) ++open[id];
  for (TypeId id = 0; id < open.size(); ++id) {
    const __uint128_t total = census.counts()[id] - open[id];
    squared_totals += total * total;
  }
  return variance_from(squares, squared_totals, windows);
}

double detrended_fluctuation(std::span<const double> centred, std::size_t window, std::size_t order) {
  const auto basis = orthonormal_polynomials(window, order);
  const std::size_t windows = centred.size() / window;
  std::vector<double> profile(window);
  double squares = 0;
  for (const std::size_t offset : {std::size_t{0}, centred.size() % window}) {
    for (std::size_t i = 0; i < windows; ++i) {
      // The sum of what came before is a constant here, and would only cost digits.
      const auto values = centred.subspan(offset + i * window, window);
      std::partial_sum(values.begin(), values.end(), profile.begin());
      for (const auto& polynomial : basis) remove_component(profile, polynomial);
      squares += dot_product(profile, profile);
    }
  }
  return std::sqrt(squares / static_cast<double>(2 * windows * window));
}

}  // namespace wordlaws
