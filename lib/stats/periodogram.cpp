// The series is cut into K bins, where K is a power of two, and several times the highest frequency. If t lies δ bins
// from the middle of bin k, e^(−2πi jt/M) is e^(−2πi jk/K) Σ_p (−2πi jδ/K)^p / p!, but for a factor of modulus 1 that
// depends on j alone. So a few small transforms of the bins' moments Σ r δ^p take the place of one of any length M.
#include "stats/periodogram.h"

#include <array>
#include <bit>
#include <complex>
#include <numbers>

#include "core/parallel.h"
#include "stats/fourier.h"
#include "stats/series.h"

namespace wordlaws {

std::vector<double> low_periodogram(std::span<const double> series, std::size_t count) {
  constexpr std::size_t kMoments = 6, kValuesInTask = 1 << 18;
  const std::size_t size = series.size(), bins = std::bit_ceil(8 * count);
  const double width = static_cast<double>(size) / static_cast<double>(bins), inverse_width = 1 / width;
  const Centring centred(series);
  std::array<Buffer<double>, kMoments> moments;
  for (Buffer<double>& moment : moments) moment.resize(bins + 2);
  parallel_ranges(bins, ceil_div(bins * kValuesInTask, size), [&](std::size_t first, std::size_t last) {
    std::size_t t = ceil_div(first * size, bins);
    for (std::size_t bin = first; bin < last; ++bin) {
      std::array<double, kMoments> sums{};
      const double middle = static_cast<double>(bin) + 0.5;
      for (const std::size_t end = ceil_div((bin + 1) * size, bins); t < end; ++t) {
        const double offset = static_cast<double>(t) * inverse_width - middle;
        double term = centred(series[t]);
        for (double& sum : sums) {
          sum += term;
          term *= offset;
        }
      }
      for (std::size_t p = 0; p < kMoments; ++p) moments[p][bin] = sums[p];
    }
  });
  for (Buffer<double>& moment : moments) to_spectrum(moment);

  std::vector<double> power(count);
  for (std::size_t j = 1; j <= count; ++j) {
    const double angle = -2 * std::numbers::pi * static_cast<double>(j) / static_cast<double>(bins);
    std::complex<double> sum;
    for (std::size_t p = kMoments; p-- > 0;) {
      const double step = angle / static_cast<double>(p + 1);
      sum = {moments[p][2 * j] - step * sum.imag(), moments[p][2 * j + 1] + step * sum.real()};
    }
    power[j - 1] = std::norm(sum);
  }
  return power;
}

}  // namespace wordlaws
