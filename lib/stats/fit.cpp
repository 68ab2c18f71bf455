#include "stats/fit.h"

#include <cmath>

namespace wordlaws {

std::vector<std::uint64_t> log_grid(std::uint64_t last) {
  std::vector<std::uint64_t> grid;
  for (int j = 0; last > 0 && (grid.empty() || grid.back() < last); ++j) {
    const auto point = std::min(last, static_cast<std::uint64_t>(std::round(std::pow(10.0, j / 20.0))));
    if (grid.empty() || point > grid.back()) grid.push_back(point);
  }
  return grid;
}

double PowerLaw::at(double x) const { return scale * std::pow(x, slope); }

Estimate<PowerLaw> fit_power_law(std::span<const Point> points) {
  if (points.size() < 3) return Estimate<PowerLaw>::missing("fewer than 3 points lie in the range of the fit");
  // They are taken from the first point, so that a constant y has exactly no spread.
  const auto logs = [&](const Point& p) { return Point{std::log(p.x / points[0].x), std::log(p.y / points[0].y)}; };
  const auto count = static_cast<double>(points.size());
  Point mean{0, 0};
  for (const Point& point : points) {
    mean.x += logs(point).x / count;
    mean.y += logs(point).y / count;
  }
  double xx = 0, xy = 0, yy = 0;
  for (const Point& point : points) {
    const double x = logs(point).x - mean.x, y = logs(point).y - mean.y;
    xx += x * x;
    xy += x * y;
    yy += y * y;
  }
  if (xx == 0) return Estimate<PowerLaw>::missing("the points of the fit all have the same x");
  const double slope = xy / xx;
  const double scale = points[0].y * std::exp(mean.y - slope * (mean.x + std::log(points[0].x)));
  return {PowerLaw{slope, scale, points.front().x, points.back().x,
                   yy > 0 ? std::optional(xy * xy / (xx * yy)) : std::nullopt},
          ""};
}

}  // namespace wordlaws
