#include "laws/correlation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "stats/autocorrelation.h"
#include "stats/series.h"

namespace wordlaws {
namespace {

constexpr std::uint64_t kFewestValues = 400;

void judge(Correlation& result) {
  std::vector<Point> positive;
  for (std::uint64_t lag = result.fit_from; lag <= result.fit_to; ++lag) {
    const double value = result.acf[lag - 1];
    result.fitted_sum += value;
    if (value > 0) positive.push_back({static_cast<double>(lag), value});
  }
  const std::uint64_t lags = result.fit_to - result.fit_from + 1;
  result.nonpositive_lags = lags - positive.size();
  if (result.values < kFewestValues) {
    result.decay.reason = result.p.reason =
        fmt::format("the series is too short to judge ({} values, under {})", result.values, kFewestValues);
    return;
  }
  result.decay = 10 * positive.size() >= 9 * lags
                     ? fit_power_law(positive)
                     : Estimate<PowerLaw>::missing(fmt::format("C(s) ≤ 0 at {} of {} lags, so it is no power law",
                                                               result.nonpositive_lags, lags));
  // Each C(s) of independent values is nearly normal with variance 1/M.
  const double z = result.fitted_sum * std::sqrt(static_cast<double>(result.values) / static_cast<double>(lags));
  result.p.value = std::erfc(z / std::sqrt(2.0)) / 2;
}

}  // namespace

Estimate<Correlation> measure_correlation(std::span<const double> series, const AcfOptions& options) {
  const std::uint64_t size = series.size(), asked = std::max(options.max_lag, options.fit.to.value_or(0));
  if (asked >= size)
    return Estimate<Correlation>::missing(fmt::format("lag {} needs more than {} values; lower it", asked, size));
  if (asked == 0 && size < 4)
    return Estimate<Correlation>::missing(fmt::format("too few values ({}) for an autocorrelation", size));
  if (is_constant(series))
    return Estimate<Correlation>::missing("the series is constant, so it has no autocorrelation");

  const std::uint64_t max_lag =
      options.max_lag > 0 ? options.max_lag : std::max(asked, std::min<std::uint64_t>(1000, size / 4));
  Correlation result;
  result.values = size;
  result.fit_from = options.fit.from.value_or(1);
  result.fit_to = options.fit.to.value_or(std::clamp<std::uint64_t>(size / 4, 1, 100));
  if (result.fit_from > result.fit_to) {
    return Estimate<Correlation>::missing(
        fmt::format("the fit ends at lag {} by default; give both ends of its range", result.fit_to));
  }
  result.acf = autocorrelation(series, std::max(max_lag, result.fit_to));
  judge(result);
  result.acf.resize(max_lag);
  return {std::move(result), ""};
}

}  // namespace wordlaws
