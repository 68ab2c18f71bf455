#include "laws/zipf_source.h"

#include <array>
#include <cmath>
#include <numbers>

#include "stats/optimise.h"

namespace wordlaws {
namespace {

// A word that is expected this often keeps its rank and its count nearly enough, and the second is beyond its reach.
constexpr double kSteadyCount = 60;
constexpr std::size_t kCountsFollowed = 110;

// Gives each rank its weight. A search makes many sources of one exponent, which differ only in their last band.
class RankWeights {
 public:
  explicit RankWeights(double exponent) : exponent_(exponent) {}

  double exponent() const { return exponent_; }
  double of_band(std::size_t band, double middle_rank) {
    if (band == known_.size()) known_.push_back({0, 0});
    if (known_[band].x != middle_rank) known_[band] = {middle_rank, std::pow(middle_rank, -exponent_)};
    return known_[band].y;
  }

 private:
  double exponent_;
  std::vector<Point> known_;
};

// A word's count in a sample is taken as Poisson's, and neighbouring ranks are taken together.
class ZipfSource {
 public:
  ZipfSource(RankWeights& weights, double words, double tokens) : exponent_(weights.exponent()) {
    constexpr double kWidening = 0.12;
    double total = 0;
    for (double edge = 0.5; edge < words + 0.5;) {
      const double width = std::min(std::max(1.0, std::floor(edge * kWidening)), words + 0.5 - edge);
      bands_.push_back({width, weights.of_band(bands_.size(), edge + width / 2)});
      total += width * bands_.back().mean;
      edge = width < 1 ? words + 1 : edge + width;
    }
    scale_ = tokens / total;
    for (Band& band : bands_) band.mean *= scale_;
  }

  double expected_types() const {
    double types = 0;
    for (const Band& band : bands_) types -= band.words * std::expm1(-band.mean);
    return types;
  }

  // Returns, at each rank, the geometric mean of F(u) given that it is at least `least`. F(u) reaches m when at least u
  // words do, and the number that do is nearly normal.
  std::vector<Point> expected_curve(std::span<const std::uint64_t> ranks, std::size_t least) const {
    const std::array<Reaching, kCountsFollowed> reaching = words_reaching();
    std::vector<Point> curve;
    for (const std::uint64_t whole_rank : ranks) {
      const auto rank = static_cast<double>(whole_rank);
      double count = scale_ * std::pow(rank, -exponent_);
      if (count < kSteadyCount) {
        count = static_cast<double>(least);
        for (std::size_t m = least + 1; m < kCountsFollowed; ++m) {
          const double z = (rank - 0.5 - reaching[m].mean) / std::sqrt(reaching[m].variance + 1e-12);
          if (z > 6) break;
          const double step = static_cast<double>(m) / static_cast<double>(m - 1);
          count *= z < -6 ? step : std::pow(step, std::erfc(z / std::numbers::sqrt2) / 2);
        }
      }
      curve.push_back({rank, count});
    }
    return curve;
  }

 private:
  struct Band {
    double words, mean;
  };
  struct Reaching {
    double mean = 0, variance = 0;
  };

  // Returns, for each count, how many words occur at least so often.
  std::array<Reaching, kCountsFollowed> words_reaching() const {
    std::array<Reaching, kCountsFollowed> reaching{};
    for (const auto& [words, mean] : bands_) {
      double exactly = std::exp(-mean), at_least = -std::expm1(-mean);
      for (std::size_t m = 1; m < kCountsFollowed && at_least > 1e-12; ++m) {
        reaching[m].mean += words * at_least;
        reaching[m].variance += words * at_least * (1 - at_least);
        exactly *= mean / static_cast<double>(m);
        at_least -= exactly;
      }
    }
    return reaching;
  }

  double exponent_, scale_;
  std::vector<Band> bands_;
};

}  // namespace

Estimate<double> source_exponent(const Spectrum& spectrum, const PowerLaw& fit) {
  constexpr double kMostWords = 1e12, kTolerance = 0.01, kLargestBias = 0.5;
  double tokens = 0;
  for (const auto& level : spectrum.levels()) tokens += static_cast<double>(level.count * level.types);
  const auto types = static_cast<double>(spectrum.types());
  std::vector<std::uint64_t> ranks = log_grid(static_cast<std::uint64_t>(fit.to));
  std::erase_if(ranks, [&](std::uint64_t rank) { return static_cast<double>(rank) < fit.from; });
  const std::size_t least = std::min<std::size_t>(2, spectrum.count_at(ranks.back()));

  // Returns by how much the slope of samples from a source of this exponent exceeds the one that was seen.
  const auto excess = [&](double exponent) {
    RankWeights weights(exponent);
    const auto source = [&](double log_words) { return ZipfSource(weights, std::exp(log_words), tokens); };
    const double log_words = find_root([&](double at) { return source(at).expected_types() / types - 1; },
                                       std::log(types), std::log(kMostWords));
    return fit.slope - fit_power_law(source(log_words).expected_curve(ranks, least)).value.value_or(fit).slope;
  };
  const double exponent = find_root(excess, std::max(0.0, -fit.slope - kLargestBias), -fit.slope + kLargestBias);
  if (std::abs(excess(exponent)) > kTolerance)
    return Estimate<double>::missing("no source that follows a power law gives samples of this slope");
  return {exponent, ""};
}

}  // namespace wordlaws
