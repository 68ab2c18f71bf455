#include "stats/contrast.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <map>
#include <numeric>

namespace wordlaws {
namespace {

// This is the variance of an estimate, with its degrees of freedom.
struct Variance {
  double value, freedom;
};

bool have_same_seeds(std::span<const Stratum> strata) {
  const auto& seeds = strata[0].a.seeds;
  const auto matches = [&](const Replicates& other) {
    return std::is_permutation(seeds.begin(), seeds.end(), other.seeds.begin(), other.seeds.end());
  };
  return std::all_of(strata.begin(), strata.end(),
                     [&](const Stratum& stratum) { return matches(stratum.a) && matches(stratum.b); });
}

// Each seed gives one difference, which is its mean over the strata.
Variance paired_variance(std::span<const Stratum> strata) {
  std::map<std::uint64_t, double> totals;
  for (const auto& [a, b] : strata) {
    for (std::size_t i = 0; i < a.seeds.size(); ++i) {
      totals[a.seeds[i]] += a.spread.values[i];
      totals[b.seeds[i]] -= b.spread.values[i];
    }
  }
  Spread differences;
  for (const auto& [seed, total] : totals) differences.values.push_back(total / static_cast<double>(strata.size()));
  const auto count = static_cast<double>(totals.size());
  return {.value = std::pow(differences.deviation(), 2) / count, .freedom = count - 1};
}

// The degrees of freedom are Satterthwaite's.
Variance independent_variance(std::span<const Stratum> strata) {
  double sum = 0, squares = 0;
  for (const auto& [a, b] : strata) {
    for (const Spread* side : {&a.spread, &b.spread}) {
      const auto count = static_cast<double>(side->values.size());
      const double part = std::pow(side->deviation() / static_cast<double>(strata.size()), 2) / count;
      sum += part;
      squares += part * part / (count - 1);
    }
  }
  return {.value = sum, .freedom = sum * sum / squares};
}

Estimate<StudentTest> student_test(std::span<const Stratum> strata, double a, double b) {
  for (const Stratum& stratum : strata) {
    if (std::min(stratum.a.seeds.size(), stratum.b.seeds.size()) < 2)
      return Estimate<StudentTest>::missing("a group has fewer than two runs");
  }
  const bool is_paired = have_same_seeds(strata);
  const Variance variance = is_paired ? paired_variance(strata) : independent_variance(strata);
  const double error = std::sqrt(variance.value);
  // What is left of equal values after rounding is no spread.
  if (error <= 1e-12 * std::max(std::abs(a), std::abs(b)))
    return Estimate<StudentTest>::missing("the difference does not vary between seeds");
  const boost::math::students_t student(variance.freedom);
  const double reach = quantile(student, 0.975) * error;
  return {StudentTest{.is_paired = is_paired,
                      .error = error,
                      .interval = {a - b - reach, a - b + reach},
                      .p = 2 * cdf(student, -std::abs(a - b) / error)},
          ""};
}

std::vector<std::size_t> rising_order(std::span<const double> values) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](std::size_t i, std::size_t j) { return values[i] < values[j]; });
  return order;
}

}  // namespace

void Replicates::add(std::uint64_t seed, double value) {
  seeds.push_back(seed);
  spread.values.push_back(value);
}

Difference difference_between(std::span<const Stratum> strata) {
  Difference difference;
  for (const auto& [a, b] : strata) {
    difference.a += a.spread.mean() / static_cast<double>(strata.size());
    difference.b += b.spread.mean() / static_cast<double>(strata.size());
  }
  difference.test = student_test(strata, difference.a, difference.b);
  return difference;
}

std::vector<double> holm_adjusted(std::span<const double> p_values) {
  const std::vector<std::size_t> order = rising_order(p_values);
  std::vector<double> adjusted(p_values.size());
  double largest = 0;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    largest = std::max(largest, static_cast<double>(order.size() - rank) * p_values[order[rank]]);
    adjusted[order[rank]] = std::min(1.0, largest);
  }
  return adjusted;
}

std::vector<double> false_discovery_adjusted(std::span<const double> p_values) {
  const std::vector<std::size_t> order = rising_order(p_values);
  std::vector<double> adjusted(p_values.size());
  double least = 1;
  for (std::size_t rank = order.size(); rank > 0; --rank) {
    least = std::min(least, p_values[order[rank - 1]] * static_cast<double>(order.size()) / static_cast<double>(rank));
    adjusted[order[rank - 1]] = least;
  }
  return adjusted;
}

}  // namespace wordlaws
