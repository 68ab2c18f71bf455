#include "laws/stability.h"

#include <bit>
#include <cmath>
#include <numeric>

#include "core/parallel.h"
#include "core/random.h"
#include "stats/autocorrelation.h"
#include "stats/spread.h"

namespace wordlaws {
namespace {

AcfOptions same_lags(const Correlation& correlation) {
  return {correlation.fit_to, {correlation.fit_from, correlation.fit_to}};
}

// Shuffling a file moves its rare tokens to a uniform choice of its places, which Floyd's method draws directly.
Buffer<double> scattered_intervals(std::span<const std::uint64_t> borders, std::span<const std::uint64_t> rare_counts,
                                   const Random& random, std::uint64_t replicate) {
  std::vector<std::uint64_t> taken(ceil_div(borders.back(), 64));
  std::array<std::uint64_t, 4> bits{};
  for (std::uint64_t file = 0, draw = 0; file < rare_counts.size(); ++file) {
    for (std::uint64_t last = borders[file + 1] - rare_counts[file]; last < borders[file + 1]; ++last, ++draw) {
      if (draw % 4 == 0) bits = random.at(draw / 4, replicate, 0, 1);
      std::uint64_t place = borders[file] + below(bits[draw % 4], last + 1 - borders[file]);
      if ((taken[place / 64] >> place % 64 & 1) != 0) place = last;
      taken[place / 64] |= std::uint64_t{1} << place % 64;
    }
  }
  Buffer<double> intervals;
  std::optional<std::uint64_t> previous;
  for (std::size_t word = 0; word < taken.size(); ++word) {
    for (std::uint64_t left = taken[word]; left != 0; left &= left - 1) {
      const std::uint64_t place = 64 * word + std::countr_zero(left);
      if (previous) intervals.push_back(static_cast<double>(place - *previous));
      previous = place;
    }
  }
  return intervals;
}

}  // namespace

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
  parallel_for(gammas.size() - 1, [&](std::size_t i) {
    const RareWords rare = choose_rare_words(corpus, {options.fraction, options.seed + i + 1});
    const auto other = measure_correlation(interval_series(corpus, rare), same_lags(correlation)).value;
    gammas[i] = other && other->decay.value ? std::optional(-other->decay.value->slope) : std::nullopt;
  });
  const auto [least, most] = std::minmax_element(gammas.begin(), gammas.end());
  if (!*least || !*most) return Estimate<Interval>::missing("under some seeds there is no gamma");
  return {Interval{**least, **most}, ""};
}

JoiningEffect joining_effect(const Corpus& corpus, const RareWords& rare, const Correlation& correlation,
                             std::uint64_t seed) {
  constexpr std::size_t kShuffles = 10;
  constexpr double kStudent =
      2.821 * 1.049;  // It is the 99% point for 9 degrees of freedom, times √(1 + 1/10) for one more value.
  std::vector<std::uint64_t> borders = corpus.file_starts, rare_counts(borders.size());
  borders.push_back(corpus.census.tokens());
  parallel_for(rare_counts.size(), [&](std::size_t file) {
    corpus.ids->read(borders[file], borders[file + 1], [&](std::span<const TypeId> ids) {
      rare_counts[file] += static_cast<std::uint64_t>(
          std::count_if(ids.begin(), ids.end(), [&](TypeId id) { return rare.is_rare[id] != 0; }));
    });
  });
  Spread first{std::vector<double>(kShuffles)}, sums = first;
  parallel_for(kShuffles, [&](std::size_t i) {
    const auto shuffled =
        measure_correlation(scattered_intervals(borders, rare_counts, Random(seed, Purpose::kShuffle), i),
                            same_lags(correlation))
            .value;
    first.values[i] = shuffled ? shuffled->acf[0] : 0;
    sums.values[i] = shuffled ? shuffled->fitted_sum : 0;
  });
  return {first.mean(), correlation.fitted_sum <= sums.mean() + kStudent * sums.deviation()};
}

}  // namespace wordlaws
