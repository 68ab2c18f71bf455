#include "stats/whittle.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

#include "stats/optimise.h"
#include "stats/periodogram.h"

namespace wordlaws {
namespace {

// These are neighbouring frequencies, over which any of the spectra that are tried is nearly flat.
struct Band {
  double frequency, count, power;
};

std::vector<Band> bands_of(const std::vector<double>& power) {
  constexpr std::size_t kFinest = 16;  // A band is at most a sixteenth of its frequency wide.
  std::vector<Band> bands;
  for (std::size_t begin = 0, end = 0; begin < power.size(); begin = end) {
    end = std::min(power.size(), begin + 1 + begin / kFinest);
    bands.push_back({static_cast<double>(begin + 1 + end) / 2, static_cast<double>(end - begin),
                     std::accumulate(&power[begin], power.data() + end, 0.0)});
  }
  return bands;
}

// Returns the value `i` steps of `steps` along a geometric progression.
double between(double first, double last, int i, int steps) {
  return first * std::pow(last / first, static_cast<double>(i) / steps);
}

// Returns the likelihood of the shape with the scale, and of 24 levels of white noise the one, that suit it best.
template <class Shape>
double best_likelihood(const std::vector<Band>& bands, double count, const Shape& shape) {
  std::vector<double> relative(bands.size());
  for (std::size_t i = 0; i < bands.size(); ++i) relative[i] = shape(bands[i].frequency) / shape(count);
  double best = -std::numeric_limits<double>::infinity();
  for (int level = 0; level < 24; ++level) {
    const double noise = between(1e-2, 1e3, level, 23);
    double scaled_power = 0, logs = 0;
    for (std::size_t i = 0; i < bands.size(); ++i) {
      scaled_power += bands[i].power / (relative[i] + noise);
      logs += bands[i].count * std::log(relative[i] + noise);
    }
    best = std::max(best, -count * std::log(scaled_power / count) - logs);
  }
  return best;
}

}  // namespace

MemoryParameter local_whittle(std::span<const double> series) {
  const auto count = static_cast<std::size_t>(std::pow(static_cast<double>(series.size()), 0.45));
  const std::vector<double> power = low_periodogram(series, count);
  std::vector<double> logs(count);
  for (std::size_t j = 0; j < count; ++j) logs[j] = std::log(static_cast<double>(j + 1));
  const double mean = std::accumulate(logs.begin(), logs.end(), 0.0) / static_cast<double>(count);
  for (double& value : logs) value -= mean;
  const auto likelihood = [&](double d) {
    double sum = 0;
    for (std::size_t j = 0; j < count; ++j) sum += std::exp(2 * d * logs[j]) * power[j];
    return -std::log(sum);
  };
  // Its error is never under 0.001, so more digits would only show the rounding of the search.
  const double d = std::round(1e6 * maximise(likelihood, -0.5, 1).at) / 1e6;
  return {d, 0.5 / std::sqrt(std::inner_product(logs.begin(), logs.end(), logs.begin(), 0.0)), count};
}

double exponential_lead(std::span<const double> series) {
  constexpr std::size_t kMostFrequencies = 1 << 16;
  const std::size_t frequencies = std::min(series.size() / 20, kMostFrequencies);
  const std::vector<Band> bands = bands_of(low_periodogram(series, frequencies));
  const auto count = static_cast<double>(frequencies);
  double exponential = -std::numeric_limits<double>::infinity(), power_law = exponential;
  for (int i = 0; i < 24; ++i) {
    const double corner = between(1, count, i, 23);
    const auto lorentzian = [&](double j) { return 1 / (corner * corner + j * j); };
    exponential = std::max(exponential, best_likelihood(bands, count, lorentzian));
  }
  for (int i = 1; i <= 12; ++i) {
    const double d = 0.05 * i;
    power_law = std::max(power_law, best_likelihood(bands, count, [&](double j) { return std::pow(j, -2 * d); }));
  }
  return exponential - power_law;
}

}  // namespace wordlaws
