// The series is cut into blocks of B ≥ max_lag values, each padded to 2B and transformed to X_k. A block meets only
// itself and the next, whose shift by B multiplies frequency f by (−1)^f, so the lagged sums are the inverse transform
// of Σ_k conj(X_k) (X_k + (−1)^f X_{k+1}). Small transforms stay in the cache, where one of the whole series would not.
#include "stats/autocorrelation.h"

#include <fftw3.h>

#include <bit>
#include <cmath>
#include <map>
#include <mutex>

#include "core/buffer.h"
#include "core/parallel.h"
#include "stats/series.h"

namespace wordlaws {
namespace {

// This is an in-place real transform of 2B values, whose spectrum is B + 1 pairs of real and imaginary parts.
class Transform {
 public:
  // Planning is not thread-safe, and only an estimated plan is the same in every run.
  static const Transform& of_block(std::size_t block) {
    static std::mutex mutex;
    static std::map<std::size_t, Transform> planned;
    const std::lock_guard lock(mutex);
    return planned.try_emplace(block, block).first->second;
  }

  explicit Transform(std::size_t block) {
    Buffer<double> data(2 * block + 2);
    const fftw_iodim64 size{static_cast<std::ptrdiff_t>(2 * block), 1, 1};
    forward_ = fftw_plan_guru64_dft_r2c(1, &size, 0, nullptr, data.data(), pairs(data), FFTW_ESTIMATE);
    backward_ = fftw_plan_guru64_dft_c2r(1, &size, 0, nullptr, pairs(data), data.data(), FFTW_ESTIMATE);
  }
  Transform(const Transform&) = delete;
  ~Transform() {
    fftw_destroy_plan(forward_);
    fftw_destroy_plan(backward_);
  }

  void forward(Buffer<double>& data) const { fftw_execute_dft_r2c(forward_, data.data(), pairs(data)); }
  void backward(Buffer<double>& data) const { fftw_execute_dft_c2r(backward_, pairs(data), data.data()); }

 private:
  static fftw_complex* pairs(Buffer<double>& data) { return reinterpret_cast<fftw_complex*>(data.data()); }
  fftw_plan forward_, backward_;
};

// Returns the sum above over the blocks that start in [begin, end).
Buffer<double> cross_spectrum(std::span<const double> series, const Centring& centred, std::size_t block,
                              std::size_t begin, std::size_t end) {
  const Transform& transform = Transform::of_block(block);
  const auto load = [&](std::size_t start, Buffer<double>& data) {
    const auto rest = series.subspan(std::min(start, series.size()));
    const auto values = rest.first(std::min(block, rest.size()));
    std::fill(std::transform(values.begin(), values.end(), data.begin(), centred), data.end(), 0.0);
    if (!values.empty()) transform.forward(data);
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
    Transform::of_block(block).backward(own);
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
  Transform::of_block(block).backward(sums);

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
