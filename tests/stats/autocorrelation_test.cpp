#include "stats/autocorrelation.h"

#include "core/parallel.h"
#include "laws/correlation.h"
#include "support/harness.h"
#include "support/series.h"

namespace wordlaws {
namespace {

double direct_acf(const std::vector<double>& series, std::size_t lag) {
  const auto size = static_cast<long double>(series.size());
  long double mean = 0, variance = 0, sum = 0;
  for (const double value : series) mean += (value - static_cast<long double>(series[0])) / size;
  const auto centred = [&](std::size_t i) { return series[i] - static_cast<long double>(series[0]) - mean; };
  for (std::size_t i = 0; i < series.size(); ++i) variance += centred(i) * centred(i) / size;
  for (std::size_t i = 0; i + lag < series.size(); ++i) sum += centred(i) * centred(i + lag);
  return static_cast<double>(sum / ((size - lag) * variance));
}

Correlation judged(const std::vector<double>& series) { return measure_correlation(series, {}).value.value(); }

}  // namespace

TEST_CASE("the autocorrelation equals the direct sum") {
  const auto [size, max_lag] =
      GENERATE(table<std::size_t, std::size_t>({{2, 1}, {129, 128}, {1000, 999}, {5000, 256}, {5000, 257}}));
  const auto [offset, spread] = GENERATE(table<double, double>({{0, 1}, {1e9, 1e-3}, {0, 1e200}, {0, 1e-200}}));
  std::vector<double> series = noisy_series(size, {5});
  for (double& value : series) value = offset + spread * value;
  const std::vector<double> acf = autocorrelation(series, max_lag);
  for (const std::uint64_t lag : log_grid(max_lag)) REQUIRE(acf[lag - 1] == near(direct_acf(series, lag), 1e-9));
}

TEST_CASE("the autocorrelation of a long series is the same on any thread count", "[threads]") {
  const std::vector<double> series = noisy_series(600'000, {});
  set_thread_count(1);
  const std::vector<double> acf = autocorrelation(series, 1000);
  for (const std::size_t lag : {1, 1000}) CHECK(acf[lag - 1] == near(direct_acf(series, lag), 1e-12));
  set_thread_count(3);
  CHECK(autocorrelation(series, 1000) == acf);
}

TEST_CASE("an autocorrelation of exactly zero is zero") {
  std::vector<double> series;
  for (int i = 0; i < 1000; ++i) series.insert(series.end(), {1, 0, -1, 0});
  const std::vector<double> acf = autocorrelation(series, 100);
  for (std::size_t lag = 1; lag < 100; lag += 2) CHECK(acf[lag - 1] == 0);
}

TEST_CASE("a decay is fitted only where the autocorrelation is positive, and tested only on 400 values") {
  CHECK(judged(noisy_series(20'000, {1, 10, 100, 1000})).decay.value);
  CHECK_FALSE(judged(noisy_series(20'000, {})).decay.value);
  CHECK_FALSE(judged(noisy_series(399, {100})).p.value);
  CHECK(judged(noisy_series(400, {100})).p.value);
}

}  // namespace wordlaws
