// The series is cut into blocks of B ≥ max_lag values, each padded to 2B and transformed to X_k. A block meets only
// itself and the next, whose shift by B multiplies frequency f by (−1)^f, so the lagged sums are the inverse transform
// of Σ_k conj(X_k) (X_k + (−1)^f X_{k+1}). Small transforms stay in the cache, where one of the whole series would not.
#include "stats/autocorrelation.h"

#include <bit>
#include <cmath>

#include "core/parallel.h"
#include "stats/fourier.h"
#include "stats/series.h"

namespace wordlaws {
namespace {

// Returns the sum above over the blocks that start in [begin, end).
Buffer<double> cross_spectrum(std::span<const double> series, const Centring& centred, std::size_t block,
                              std::size_t begin, std::size_t end) {
  const auto load = [&](std::size_t start, Buffer<double>& data) {
    const auto rest = series.subspan(std::min(start, series.size()));
    const auto values = rest.first(std::min(block, rest.size()));
    std::fill(std::transform(values.begin(), values.end(), data.begin(), centred), data.end(), 0.0);
    if (!values.empty()) to_spectrum(data);
  };
  Buffer<double> sum(2 * block + 2, 0.0), own(sum.size()), next(sum.size());
  load(begin, next);
  for (std::size_t start = begin; start < end; start += block) {
    std::swap(own, next);
    load(start + block, next);
    for (std::size_t i = 0; i < sum.size(); i += 2) {
      const double sign = i % 4 == 0 ? 1 : -1;
      const double real = own[i] + sign * next[i], imaginary = own[i + 1] + sign * next[i + 1];
      sum[i] += own[i] * real + own[i + 1] * imaginary;
      sum[i + 1] += own[i] * imaginary - own[i + 1] * real;
    }
  }
  return sum;
}

std::size_t block_for(std::span<const double> series, std::size_t max_lag) {
  return std::bit_ceil(std::max(max_lag, std::min<std::size_t>(series.size(), 128)));
}

}  // namespace

std::vector<std::vector<double>> partial_lagged_sums(std::span<const double> series, std::size_t max_lag,
                                                     std::size_t parts) {
  const Centring centred(series);
  const std::size_t block = block_for(series, max_lag), blocks = ceil_div(series.size(), block);
  std::vector<std::vector<double>> sums(std::min(parts, blocks));
  parallel_for(sums.size(), [&](std::size_t part) {
    Buffer<double> own = cross_spectrum(series, centred, block, blocks * part / sums.size() * block,
                                        blocks * (part + 1) / sums.size() * block);
    from_spectrum(own);
    sums[part].assign(own.begin(), own.begin() + max_lag + 1);
  });
  return sums;
}

std::vector<double> autocorrelation(std::span<const double> series, std::size_t max_lag) {
  const Centring centred(series);
  const std::size_t block = block_for(series, max_lag);
  const std::size_t grain = block * std::max<std::size_t>(8, (std::size_t{1} << 18) / block);
  std::vector<Buffer<double>> parts(ceil_div(series.size(), grain));
  parallel_ranges(series.size(), grain, [&](std::size_t begin, std::size_t end) {
    parts[begin / grain] = cross_spectrum(series, centred, block, begin, end);
  });
  Buffer<double>& sums = parts[0];
  for (std::size_t part = 1; part < parts.size(); ++part) {
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += parts[part][i];
  }
  from_spectrum(sums);

  // A sum that is exactly 0 comes back as rounding noise, whose sign must not decide whether C(s) is positive.
  const double noise = 4e-16 * sums[0];
  const auto size = static_cast<double>(series.size());
  std::vector<double> acf(max_lag);
  for (std::size_t lag = 1; lag <= max_lag; ++lag) {
    acf[lag - 1] = std::abs(sums[lag]) <= noise ? 0 : sums[lag] / sums[0] * size / (size - static_cast<double>(lag));
  }
  return acf;
}

}  // namespace wordlaws
