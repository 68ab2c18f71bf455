// Power laws by least squares on log-log axes.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace wordlaws {

// Returns round(10^(j/20)) up to `last`, without repeats, and `last` itself. With even steps, the last decade would
// supply nine points in ten of a fit.
std::vector<std::uint64_t> log_grid(std::uint64_t last);

struct Point {
  double x, y;
};

// This is y = scale · x^slope, fitted on from ≤ x ≤ to.
struct PowerLaw {
  double slope = 0, scale = 0, from = 0, to = 0;
  std::optional<double> r2;  // There is none if y is constant.
  double at(double x) const;
};

struct Interval {
  double low, high;
};

// A statistic, or the reason why there is none.
template <class T>
struct Estimate {
  std::optional<T> value;
  std::string reason;
  static Estimate missing(std::string why) { return {std::nullopt, std::move(why)}; }

  // Returns a member or a function of the value, or the same reason.
  template <class Part>
  auto part(const Part& of) const {
    using Result = Estimate<std::decay_t<std::invoke_result_t<Part, const T&>>>;
    return value ? Result{std::invoke(of, *value), ""} : Result::missing(reason);
  }
};

// The points are positive, in rising order of x.
Estimate<PowerLaw> fit_power_law(std::span<const Point> points);

}  // namespace wordlaws
