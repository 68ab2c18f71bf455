#include "report/panels.h"

#include <fmt/format.h>

#include <cmath>

namespace wordlaws {
namespace {

// Gives it a true minus sign.
std::string typeset(std::string number) { return number.starts_with('-') ? number.replace(0, 1, "−") : number; }

// Returns whole numbers up to `last`: all at first, then as many as a logarithmic axis can show apart.
std::vector<std::uint64_t> drawable(std::uint64_t last, std::uint64_t density) {
  std::vector<std::uint64_t> numbers;
  for (std::uint64_t i = 1; i < last; i += 1 + i / density) numbers.push_back(i);
  numbers.push_back(last);
  return numbers;
}

// Where values are too close to draw apart, a mark stands for any since the last point that is not positive.
Series nonpositive_marks(const Curve& curve, const std::vector<std::uint64_t>& drawn) {
  Series marks(Series::kFloorMarks, "", 1);
  std::uint64_t x = 1;
  for (const std::uint64_t point : drawn) {
    bool is_marked = false;
    for (; x <= point; ++x) is_marked = is_marked || curve.at(x).value_or(0) <= 0;
    if (is_marked) marks.add(static_cast<double>(point), 0);
  }
  const auto& [from, to, nonpositive] = curve.tested;
  marks.label = fmt::format("{} ≤ 0: {} of {} shaded", curve.style->noisy_name, nonpositive, to - from + 1);
  return marks;
}

}  // namespace

void add_fitted_line(Panel& panel, const Estimate<PowerLaw>& fit, std::string_view symbol, double sign) {
  if (!fit.value) return;
  const PowerLaw& law = *fit.value;
  Series line(Series::kFit,
              fmt::format("fit, {} = {}", symbol, typeset(fmt::format("{:.3f}", sign * law.slope + 0.0))));
  for (const double x : {law.from, law.to}) line.add(x, law.at(x));
  panel.series.push_back(std::move(line));
  panel.shaded = {law.from, law.to};
}

void add_slope_guide(Panel& panel, double slope, Point through, double to) {
  Series guide(Series::kGuide, "slope " + typeset(fmt::format("{}", slope)));
  for (const double x : {through.x, to}) guide.add(x, through.y * std::pow(x / through.x, slope));
  panel.series.push_back(std::move(guide));
}

Panel curve_panel(const Curve& curve) {
  const CurveStyle& style = *curve.style;
  Panel panel{std::string(style.title),
              {std::string(style.x_label), true},
              {std::string(style.y_label), true},
              has_room_for_key(curve) ? Panel::kBottomRight : Panel::kTopRight};
  panel.remark = style.absence;
  if (curve.last == 0) return panel;
  const std::vector<std::uint64_t> drawn =
      style.density > 0 ? drawable(curve.last, style.density) : log_grid(curve.last);
  Series points(Series::kPoints, "");
  for (const std::uint64_t x : drawn) {
    if (const double y = curve.at(x).value_or(0); y > 0) points.add(static_cast<double>(x), y);
  }
  panel.series.push_back(points);
  add_fitted_line(panel, curve.fit, style.symbol, style.sign);
  if (style.guide)
    add_slope_guide(panel, style.guide->slope, {1, points.y[0] / style.guide->start_divisor}, points.x.back());
  if (style.is_noisy()) {
    panel.series.push_back(nonpositive_marks(curve, drawn));
    panel.shaded = {static_cast<double>(curve.tested.from), static_cast<double>(curve.tested.to)};
  }
  return panel;
}

Figure curves_figure(const std::vector<Curve>& curves) {
  Figure figure;
  for (const Curve& curve : curves) figure.panels.push_back(curve_panel(curve));
  return figure;
}

}  // namespace wordlaws
