// A few replicates of one statistic.
#pragma once

#include <optional>
#include <vector>

namespace wordlaws {

struct Spread {
  std::vector<double> values;

  double mean() const;
  // Returns the sample's, which needs two values or more.
  double deviation() const;
  std::optional<double> standard_error() const;
  // Returns the value a share `p` of the way through them, between two if need be.
  double quantile(double p) const;
};

}  // namespace wordlaws
