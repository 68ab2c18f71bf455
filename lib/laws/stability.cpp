#include "laws/stability.h"

#include <cmath>
#include <numeric>

#include "core/parallel.h"
#include "core/random.h"
#include "stats/autocorrelation.h"
#include "stats/spread.h"

namespace wordlaws {

Estimate<double> second_half_correlation(std::span<const double> series) {
  const auto [half, why] = measure_correlation(series.subspan(series.size() / 2), {});
  return half ? Estimate<double>{half->acf[0], ""} : Estimate<double>::missing(why);
}

Estimate<Interval> decay_interval(std::span<const double> series, const Correlation& correlation) {
  constexpr std::size_t kStretches = 20, kResamples = 400;
  constexpr double kStudent = 2.093;  // It is the 97.5% point for 19 degrees of freedom.
  if (!correlation.decay.value) return Estimate<Interval>::missing(correlation.decay.reason);
  const auto sums = partial_lagged_sums(series, correlation.fit_to, kStretches);
  if (sums.size() < kStretches)
    return Estimate<Interval>::missing("the series is too short to cut into 20 blocks longer than the fitted lags");
  std::vector<std::optional<double>> slopes(kResamples);
  parallel_ranges(kResamples, 50, [&](std::size_t begin, std::size_t end) {
    for (std::size_t resample = begin; resample < end; ++resample) {
      std::vector<double> total(sums[0].size());
      for (std::size_t i = 0; i < kStretches; ++i) {
        const auto& drawn = sums[below(Random(1, Purpose::kBootstrap).at(i, resample)[0], kStretches)];
        std::transform(total.begin(), total.end(), drawn.begin(), total.begin(), std::plus<>());
      }
      std::vector<Point> points;
      for (std::uint64_t lag = correlation.fit_from; lag <= correlation.fit_to; ++lag) {
        if (total[lag] > 0)
          points.push_back({static_cast<double>(lag), total[lag] / static_cast<double>(series.size() - lag)});
      }
      if (const auto law = fit_power_law(points).value) slopes[resample] = law->slope;
    }
  });
  Spread spread;
  for (const auto& slope : slopes) {
    if (slope) spread.values.push_back(*slope);
  }
  if (spread.values.size() < kResamples * 9 / 10)
    return Estimate<Interval>::missing("too many resamples have no positive C(s)");
  const double gamma = -correlation.decay.value->slope,
               reach = kStudent * spread.deviation() * std::sqrt(kStretches / (kStretches - 1.0));
  return {Interval{gamma - reach, gamma + reach}, ""};
}

Estimate<Interval> decay_over_seeds(const Corpus& corpus, const RareOptions& options, const Correlation& correlation) {
  if (!correlation.decay.value) return Estimate<Interval>::missing(correlation.decay.reason);
  std::vector<std::optional<double>> gammas(10, -correlation.decay.value->slope);
  for_replicates(corpus, gammas.size() - 1, [&](std::size_t i) {
    const RareWords rare = choose_rare_words(corpus, {options.fraction, options.seed + i + 1});
    const auto other = measure_correlation(interval_series(corpus, rare), correlation.same_lags()).value;
    gammas[i] = other && other->decay.value ? std::optional(-other->decay.value->slope) : std::nullopt;
  });
  const auto [least, most] = std::minmax_element(gammas.begin(), gammas.end());
  if (!*least || !*most) return Estimate<Interval>::missing("under some seeds there is no gamma");
  return {Interval{**least, **most}, ""};
}

}  // namespace wordlaws
