#pragma once

#include <functional>

namespace wordlaws {

struct Maximum {
  double at, value;
};

// The function must have one peak in [low, high], which Brent's method finds to about eight digits.
Maximum maximise(const std::function<double(double)>& function, double low, double high);

// Finds where a rising function crosses 0, to about six digits, or else returns the end that comes nearest.
double find_root(const std::function<double(double)>& rising, double low, double high);

}  // namespace wordlaws
