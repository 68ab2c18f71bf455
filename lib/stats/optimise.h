#pragma once

#include <functional>

namespace wordlaws {

struct Maximum {
  double at, value;
};

// Of a function with one peak in [low, high], by Brent's method, to about eight digits.
Maximum maximise(const std::function<double(double)>& function, double low, double high);

}  // namespace wordlaws
