#include "stats/optimise.h"

#include <boost/math/tools/minima.hpp>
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

}  // namespace wordlaws
