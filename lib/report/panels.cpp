#include "report/panels.h"

#include <fmt/core.h>

#include <cmath>

namespace wordlaws {
namespace {

// With a true minus sign.
std::string typeset(std::string number) { return number.starts_with('-') ? number.replace(0, 1, "−") : number; }

// Whole numbers up to `last`: all at first, then as many as a logarithmic axis can show apart.
std::vector<std::uint64_t> drawable(std::uint64_t last, std::uint64_t density) {
  std::vector<std::uint64_t> numbers;
  for (std::uint64_t i = 1; i < last; i += 1 + i / density) numbers.push_back(i);
  numbers.push_back(last);
  return numbers;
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

Panel zipf_panel(const Spectrum& spectrum, const Estimate<PowerLaw>& fit) {
  Panel panel{"Zipf's law", {"rank u", true}, {"frequency F(u)", true}};
  Series points(Series::kPoints, "");
  for (const std::uint64_t rank : drawable(spectrum.types(), 100)) {
    points.add(static_cast<double>(rank), static_cast<double>(spectrum.count_at(rank)));
  }
  panel.series.push_back(points);
  add_fitted_line(panel, fit, "ξ", -1);
  add_slope_guide(panel, -1, {1, points.y[0] / 5}, points.x.back());
  return panel;
}

Panel heaps_panel(std::span<const GrowthPoint> growth, const Estimate<PowerLaw>& fit) {
  Panel panel{"Heaps' law", {"tokens m", true}, {"types V(m)", true}, Panel::kBottomRight};
  Series points(Series::kPoints, "");
  for (const auto& [tokens, types] : growth) points.add(static_cast<double>(tokens), static_cast<double>(types));
  panel.series.push_back(points);
  add_fitted_line(panel, fit, "ζ", 1);
  add_slope_guide(panel, 1, {1, 1}, points.x.back());
  return panel;
}

Panel correlation_panel(const Estimate<Correlation>& correlation) {
  Panel panel{"Long-range correlation", {"lag s", true}, {"autocorrelation C(s)", true}};
  panel.remark = "no autocorrelation to show";
  if (!correlation.value) return panel;
  const Correlation& result = *correlation.value;
  const std::vector<double>& acf = result.acf;
  const auto nonpositive = std::count_if(acf.begin(), acf.end(), [](double value) { return value <= 0; });
  Series points(Series::kPoints, ""),
      marks(Series::kFloorMarks, fmt::format("C(s) ≤ 0: {} of {}", nonpositive, acf.size()), 1);
  // Where lags are too close to draw apart, each point stands for several, and a mark for any of them that is not
  // positive.
  std::uint64_t previous = 0;
  for (const std::uint64_t lag : drawable(acf.size(), 1000)) {
    if (acf[lag - 1] > 0) points.add(static_cast<double>(lag), acf[lag - 1]);
    if (*std::min_element(acf.data() + std::exchange(previous, lag), acf.data() + lag) <= 0)
      marks.add(static_cast<double>(lag), 0);
  }
  panel.series.push_back(std::move(points));
  add_fitted_line(panel, result.decay, "γ", -1);
  panel.series.push_back(std::move(marks));
  panel.shaded = {static_cast<double>(result.fit_from), static_cast<double>(result.fit_to)};
  return panel;
}

}  // namespace wordlaws
