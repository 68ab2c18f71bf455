#include "stats/optimise.h"

#include <boost/math/tools/minima.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>

namespace wordlaws {

Maximum maximise(const std::function<double(double)>& function, double low, double high) {
  const auto cost = [&](double x) {
    const double value = function(x);
    return std::isfinite(value) ? -value : 1e100;
  };
  const auto [at, least] = boost::math::tools::brent_find_minima(cost, low, high, 26);
  return {at, -least};
}

double find_root(const std::function<double(double)>& rising, double low, double high) {
  const double at_low = rising(low), at_high = rising(high);
  if (at_low >= 0 || at_high <= 0) return at_low >= 0 ? low : high;
  std::uintmax_t most_rounds = 60;
  const auto [from, to] = boost::math::tools::toms748_solve(rising, low, high, at_low, at_high,
                                                            boost::math::tools::eps_tolerance<double>(22), most_rounds);
  return (from + to) / 2;
}

}  // namespace wordlaws
