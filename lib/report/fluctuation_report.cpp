#include "report/fluctuation_report.h"

#include <fmt/core.h>

#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <memory>
#include <set>

#include "core/parallel.h"
#include "laws/fluctuation.h"
#include "laws/series.h"
#include "report/panels.h"

namespace wordlaws {
namespace {

struct Scaling {
  std::string method, symbol;
  double uncorrelated;  // the exponent of a shuffled sequence
  Panel panel;
  std::vector<Point> points{};  // in rising order of x
  Summary summary{};
};

Figure scaling_figure(const Scaling& scaling, const Estimate<PowerLaw>& fit) {
  Series points(Series::kPoints, "");
  std::set<std::pair<long, long>> drawn;  // most words lie on one another
  for (const auto& [x, y] : scaling.points) {
    if (drawn.emplace(std::lround(40 * std::log(x)), std::lround(40 * std::log(y))).second) points.add(x, y);
  }
  Panel panel = scaling.panel;
  panel.series.push_back(std::move(points));
  add_fitted_line(panel, fit, scaling.symbol, 1);
  panel.shaded.reset();
  add_slope_guide(panel, scaling.uncorrelated, scaling.points.front(), scaling.points.back().x);
  return {{panel}};
}

Report scaling_report(Scaling measured, std::function<Table()> table) {
  const auto scaling = std::make_shared<const Scaling>(std::move(measured));
  const auto summary = [scaling] {
    Summary result = scaling->summary;
    result.set("method", scaling->method);
    result.set_fit("exponent", "exponent", fit_power_law(scaling->points), 1);
    return result;
  };
  return {std::move(table), summary, [scaling] { return scaling_figure(*scaling, fit_power_law(scaling->points)); }};
}

Report windowed_report(Scaling scaling, const std::string& name, std::uint64_t length, const Range& fit,
                       const std::function<double(std::uint64_t)>& measure) {
  const std::uint64_t from = fit.from.value_or(10), to = fit.to.value_or(length / 100);
  if (to > length / 2)
    throw Error(fmt::format("{}: two windows of {} need more than {} values; lower --fit", name, to, length));
  std::vector<std::uint64_t> windows = log_grid(to);
  std::erase_if(windows, [&](std::uint64_t window) { return window < from; });
  if (windows.size() < 3)
    throw Error(fmt::format("{}: {} values are too few for three windows from {} to {}; use a longer input, or --fit",
                            name, length, from, to));
  std::vector<Point>& points = scaling.points;
  points.resize(windows.size());
  parallel_for(windows.size(), [&](std::size_t i) {
    points[i] = {static_cast<double>(windows[i]), measure(windows[i])};
  });
  for (const Point& point : points) {
    if (point.y == 0)
      throw Error(fmt::format("{}: nothing fluctuates in windows of {}: the input is constant or exactly regular", name,
                              point.x));
  }
  const auto write_row = [points](std::size_t row, RowWriter& out) { out.cell(points[row].x).cell(points[row].y); };
  return scaling_report(scaling, [write_row, rows = points.size()] {
    return Table{{"window", "fluctuation"}, rows, write_row};
  });
}

}  // namespace

Report taylor_report(const Input& input, std::uint64_t window) {
  const auto vocabulary = std::make_shared<Vocabulary>();
  WindowCounts counts(window);
  vocabulary->read(input, [&](std::span<const TypeId> ids) { counts.add(ids); });
  if (counts.windows() < 2)
    throw Error(fmt::format("{}: too few tokens ({}) for two windows of {}; lower --window", input.name(),
                            counts.tokens(), window));
  const auto words = std::make_shared<std::vector<std::pair<Point, TypeId>>>();
  words->reserve(vocabulary->size());
  for (TypeId id = 0; id < vocabulary->size(); ++id) {
    if (const Point moments = counts.moments(id); moments.y > 0) words->emplace_back(moments, id);
  }
  if (words->empty()) throw Error(input.name() + ": every word has the same count in every window");
  boost::sort::pdqsort(words->begin(), words->end(), [](const auto& a, const auto& b) {
    return std::tie(b.first.x, a.second) < std::tie(a.first.x, b.second);
  });
  Scaling scaling{
      "taylor", "α", 0.5, {"Taylor's law", {"mean count μ", true}, {"standard deviation σ", true}, Panel::kTopLeft}};
  scaling.points.reserve(words->size());
  for (auto word = words->rbegin(); word != words->rend(); ++word) scaling.points.push_back(word->first);
  scaling.summary.set("tokens", counts.tokens());
  scaling.summary.set("window", window);
  scaling.summary.set("windows", counts.windows());
  scaling.summary.set("words", words->size());
  const auto write_row = [=](std::size_t row, RowWriter& out) {
    const auto& [moments, id] = (*words)[row];
    out.cell(moments.x).cell(moments.y).text(vocabulary->token(id));
  };
  return scaling_report(std::move(scaling), [=] { return Table{{"mean", "sd", "token"}, words->size(), write_row}; });
}

Report ebeling_report(const Input& input, const Range& fit) {
  const CountedText text(input, Census::kSequence);
  Scaling scaling{"ebeling", "η", 1, {"Ebeling-Neiman", {"window", true}, {"summed variance", true}, Panel::kTopLeft}};
  scaling.summary.set("tokens", text.census.tokens());
  return windowed_report(scaling, text.name, text.census.tokens(), fit,
                         [&](std::uint64_t window) { return summed_variance(text.census, window); });
}

Report dfa_report(NumberSeries series, std::uint64_t order, const Range& fit) {
  if (fit.from.value_or(10) < order + 2)
    throw UsageError(
        fmt::format("a polynomial of order {} needs windows of {} or more; raise --fit", order, order + 2));
  if (is_constant(series.values)) throw Error(series.name + ": the series is constant");
  const Centring centred(series.values);
  std::transform(series.values.begin(), series.values.end(), series.values.begin(), centred);
  Scaling scaling{
      "dfa", "α", 0.5, {"Detrended fluctuation", {"window", true}, {"fluctuation F", true}, Panel::kTopLeft}};
  scaling.summary.set("values", series.values.size());
  scaling.summary.set("order", order);
  return windowed_report(scaling, series.name, series.values.size(), fit, [&](std::uint64_t window) {
    // The values are of the order of 1, so less than this is what rounding leaves of an exact polynomial.
    const double fluctuation = detrended_fluctuation(series.values, window, order);
    return fluctuation < 1e-15 * static_cast<double>(window) ? 0 : fluctuation / centred.scale();
  });
}

}  // namespace wordlaws
