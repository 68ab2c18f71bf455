#include "stats/detrending.h"

#include <cmath>
#include <numeric>
#include <vector>

namespace wordlaws {
namespace {

// It sums in four lanes, which the compiler may not choose by itself.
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
