// By Euler and Maclaurin: some terms directly, and the rest as an integral with corrections. Each term is carried with
// its first two derivatives in α.
#include "stats/zeta.h"

#include <array>
#include <cmath>

namespace wordlaws {
namespace {

struct Jet {
  double value, first, second;

  Jet operator*(const Jet& b) const {
    return {value * b.value, first * b.value + value * b.first,
            second * b.value + 2 * first * b.first + value * b.second};
  }
  void add(const Jet& b, double scale = 1) {
    value += scale * b.value;
    first += scale * b.first;
    second += scale * b.second;
  }
};

// Returns (x/q)^-α.
Jet power(double alpha, double k, double q) {
  if (k == 0) return {1, 0, 0};
  const double log_ratio = std::log1p(k / q), value = std::exp(-alpha * log_ratio);
  return {value, -log_ratio * value, log_ratio * log_ratio * value};
}

}  // namespace

ZetaMoments scaled_zeta(double alpha, double q) {
  // These are B_2j / (2j)!.
  constexpr std::array kBernoulli{
      1.0 / 12, -1.0 / 720, 1.0 / 30240, -1.0 / 1209600, 1.0 / 47900160, -691.0 / 1307674368000, 1.0 / 74724249600};
  Jet sum{0, 0, 0}, term{1, 0, 0};
  double k = 0;
  // The corrections shrink as (α / 2πx)².
  while (q + k < 8 + 1.5 * alpha && term.value > 1e-30) {
    sum.add(term);
    term = power(alpha, ++k, q);
  }
  if (term.value > 1e-30) {
    const double x = q + k, inverse = 1 / (alpha - 1);
    Jet rest{x * inverse + 0.5, -x * inverse * inverse, 2 * x * inverse * inverse * inverse},
        rising{alpha / x, 1 / x, 0};
    double next = alpha;
    for (const double coefficient : kBernoulli) {
      rest.add(rising, coefficient);
      for (int i = 0; i < 2; ++i) rising = rising * Jet{++next / x, 1 / x, 0};
    }
    sum.add(term * rest);
  }
  const double mean = -sum.first / sum.value;
  return {sum.value, mean, sum.second / sum.value - mean * mean};
}

}  // namespace wordlaws
