#include "laws/scaling.h"

#include <fmt/format.h>

#include <boost/sort/pdqsort/pdqsort.hpp>

#include "core/parallel.h"
#include "laws/fluctuation.h"
#include "stats/detrending.h"
#include "stats/series.h"

namespace wordlaws {
namespace {

std::vector<Point> over_windows(const std::string& name, std::uint64_t length, const Range& fit,
                                const std::function<double(std::uint64_t)>& measure) {
  const std::uint64_t from = fit.from.value_or(10), to = fit.to.value_or(length / 100);
  if (to > length / 2)
    throw Error(fmt::format("{}: two windows of {} need more than {} values; lower --fit", name, to, length));
  std::vector<std::uint64_t> windows = log_grid(to);
  std::erase_if(windows, [&](std::uint64_t window) { return window < from; });
  if (windows.size() < 3)
    throw Error(fmt::format("{}: {} values are too few for three windows from {} to {}; use a longer input, or --fit",
                            name, length, from, to));
  std::vector<Point> points(windows.size());
  parallel_for(windows.size(),
               [&](std::size_t i) { points[i] = {static_cast<double>(windows[i]), measure(windows[i])}; });
  for (const Point& point : points) {
    if (point.y == 0)
      throw Error(fmt::format("{}: nothing fluctuates in windows of {}: the input is constant or exactly regular", name,
                              point.x));
  }
  return points;
}

Scaling taylor_scaling(const std::string& name, const WindowCounts& counts, std::uint64_t window, std::size_t types) {
  if (counts.windows() < 2)
    throw Error(
        fmt::format("{}: too few tokens ({}) for two windows of {}; lower --window", name, counts.tokens(), window));
  std::vector<std::pair<Point, TypeId>> words;
  words.reserve(types);
  for (TypeId id = 0; id < types; ++id) {
    if (const Point moments = counts.moments(id); moments.y > 0) words.emplace_back(moments, id);
  }
  if (words.empty()) throw Error(name + ": every word has the same count in every window");
  boost::sort::pdqsort(words.begin(), words.end(), [](const auto& a, const auto& b) {
    return std::tie(a.first.x, b.second) < std::tie(b.first.x, a.second);
  });
  Scaling scaling;
  scaling.points.reserve(words.size());
  for (const auto& [moments, id] : words) {
    scaling.points.push_back(moments);
    scaling.words.push_back(id);
  }
  scaling.summary.set("tokens", counts.tokens());
  scaling.summary.set("window", window);
  scaling.summary.set("windows", counts.windows());
  scaling.summary.set("words", words.size());
  return scaling;
}

}  // namespace

Scaling measure_taylor(const Input& input, std::uint64_t window) {
  const auto vocabulary = std::make_shared<Vocabulary>();
  WindowCounts counts(window);
  vocabulary->read(input, [&](std::span<const TypeId> ids) { counts.add(ids); });
  Scaling scaling = taylor_scaling(input.name(), counts, window, vocabulary->size());
  scaling.vocabulary = vocabulary;
  return scaling;
}

Scaling measure_taylor(const Corpus& corpus, std::uint64_t window) {
  WindowCounts counts(window);
  corpus.read([&](std::span<const TypeId> ids) { counts.add(ids); });
  return taylor_scaling(corpus.name, counts, window, corpus.census.types());
}

Scaling measure_ebeling(const Corpus& corpus, const Range& fit) {
  Scaling scaling{over_windows(corpus.name, corpus.census.tokens(), fit,
                               [&](std::uint64_t window) { return summed_variance(corpus, window); })};
  scaling.summary.set("tokens", corpus.census.tokens());
  return scaling;
}

Scaling measure_dfa(NumberSeries series, std::uint64_t order, const Range& fit) {
  if (fit.from.value_or(10) < order + 2)
    throw UsageError(
        fmt::format("a polynomial of order {} needs windows of {} or more; raise --fit", order, order + 2));
  if (is_constant(series.values)) throw Error(series.name + ": the series is constant");
  const Centring centred(series.values);
  std::transform(series.values.begin(), series.values.end(), series.values.begin(), centred);
  Scaling scaling{over_windows(series.name, series.values.size(), fit, [&](std::uint64_t window) {
    // The values are of the order of 1, so less than this is what rounding leaves of an exact polynomial.
    const double fluctuation = detrended_fluctuation(series.values, window, order);
    return fluctuation < 1e-15 * static_cast<double>(window) ? 0 : fluctuation / centred.scale();
  })};
  scaling.summary.set("values", series.values.size());
  scaling.summary.set("order", order);
  return scaling;
}

}  // namespace wordlaws
