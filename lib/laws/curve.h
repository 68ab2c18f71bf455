// What a law has to show: a function of a whole number, to be drawn on log-log axes, with its fit.
#pragma once

#include <functional>

#include "stats/fit.h"

namespace wordlaws {

// This is a line of a slope to compare with, which begins at the curve's first value over `start_divisor`.
struct Guide {
  double slope, start_divisor;
};

struct CurveStyle {
  std::string_view title, x_label, y_label;
  std::string_view symbol;  // The exponent is called this, and is `sign` times the slope.
  double sign;
  // Every x is drawn up to this, and then ever fewer. With 0, the curve is known only on the grid.
  std::uint64_t density = 0;
  std::optional<Guide> guide{};
  bool depends_on_order = true;
  // A curve that is noisy, and may be 0 or less, has a short name for its values, and a remark for when it is missing.
  std::string_view noisy_name{}, absence{};

  bool is_noisy() const { return !noisy_name.empty(); }
};

struct Curve {
  const CurveStyle* style;
  std::uint64_t last = 0;  // It runs from 1 to this, which is 0 if it is missing.
  Estimate<PowerLaw> fit{};
  std::function<std::optional<double>(std::uint64_t x)> at = [](std::uint64_t /*x*/) { return std::nullopt; };
  // A noisy curve is judged on a range of x, at so many of which it is not positive.
  struct Tested {
    std::uint64_t from = 0, to = 0, nonpositive = 0;
  };
  Tested tested{};
};

}  // namespace wordlaws
