#include "stats/detrending.h"

#include <array>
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

using Basis = std::vector<std::vector<double>>;

// This is a step of Gram and Schmidt's method.
void extend_basis(Basis& basis, std::vector<double> next) {
  for (const auto& lower : basis) remove_component(next, lower);
  const double norm = std::sqrt(dot_product(next, next));
  for (double& value : next) value /= norm;
  basis.push_back(std::move(next));
}

Basis orthonormal_polynomials(std::size_t size, std::size_t order) {
  Basis basis;
  for (std::size_t degree = 0; degree <= order; ++degree) {
    std::vector<double> next(size, 1);
    for (std::size_t i = 0; degree > 0 && i < size; ++i)
      next[i] = basis.back()[i] * (static_cast<double>(i) - static_cast<double>(size - 1) / 2);
    extend_basis(basis, std::move(next));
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

// The trend is taken as constant over each run of a thousandth of t, which saves a logarithm for every value. A run
// weighs as much as its values when its row of the fit is scaled by the root of their number.
double remove_smooth_trend(std::span<double> series) {
  constexpr std::size_t kFinest = 1024;
  std::vector<std::span<double>> runs;
  std::array<std::vector<double>, 5> shapes;
  std::vector<double> means;
  for (std::size_t begin = 0; begin < series.size(); begin += runs.back().size()) {
    const auto run = runs.emplace_back(series.subspan(begin, std::min(series.size() - begin, 1 + begin / kFinest)));
    const auto size = static_cast<double>(run.size());
    const double t = (static_cast<double>(begin) + (size + 1) / 2) / static_cast<double>(series.size());
    const std::array row{1.0, t, t * t, std::sqrt(t), std::log(t)};
    for (std::size_t i = 0; i < row.size(); ++i) shapes.at(i).push_back(std::sqrt(size) * row.at(i));
    means.push_back(std::reduce(run.begin(), run.end()) / std::sqrt(size));
  }
  Basis basis;
  for (std::vector<double>& shape : shapes) extend_basis(basis, std::move(shape));
  const double variation = dot_product(series, series) - std::pow(dot_product(means, basis[0]), 2);
  std::vector<double> residuals = means;
  for (const auto& shape : basis) remove_component(residuals, shape);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const double trend = (means[i] - residuals[i]) / std::sqrt(static_cast<double>(runs[i].size()));
    for (double& value : runs[i]) value -= trend;
  }
  return dot_product(series, series) / variation;
}

}  // namespace wordlaws
