#include "laws/frequency.h"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "core/optimise.h"

namespace wordlaws {
namespace {

constexpr std::uint64_t kFewestTypes = 100;

Estimate<PowerLaw> too_few_types(std::uint64_t types) {
  return Estimate<PowerLaw>::missing(
      fmt::format("too few types to fit ({}, under {}); use a longer text or n-grams, or give a range to fit", types,
                  kFewestTypes));
}

std::uint64_t repeated_types(const Spectrum& spectrum) {
  const Spectrum::Level& rarest = spectrum.levels().back();
  return spectrum.types() - (rarest.count == 1 ? rarest.types : 0);
}

std::vector<Point> zipf_points(const Spectrum& spectrum, const Range& range) {
  std::vector<Point> points;
  for (const std::uint64_t rank : log_grid(std::min(range.to.value_or(repeated_types(spectrum)), spectrum.types()))) {
    if (rank >= range.from.value_or(1))
      points.push_back({static_cast<double>(rank), static_cast<double>(spectrum.count_at(rank))});
  }
  return points;
}

}  // namespace

Spectrum::Spectrum(std::span<const std::uint64_t> counts) {
  std::vector<std::uint64_t> small(1024);
  std::map<std::uint64_t, std::uint64_t, std::greater<>> types_by_count;
  for (const std::uint64_t count : counts) ++(count < small.size() ? small[count] : types_by_count[count]);
  for (std::size_t count = 1; count < small.size(); ++count) {
    if (small[count] > 0) types_by_count[count] = small[count];
  }
  for (const auto& [count, number] : types_by_count) levels_.push_back({count, number, types() + number});
}

std::uint64_t Spectrum::count_at(std::uint64_t rank) const {
  return std::partition_point(levels_.begin(), levels_.end(),
                              [&](const Level& level) { return level.last_rank < rank; })
      ->count;
}

Estimate<PowerLaw> fit_zipf(const Spectrum& spectrum, const Range& range) {
  if (!range.given() && spectrum.types() < kFewestTypes) return too_few_types(spectrum.types());
  if (!range.to && repeated_types(spectrum) < 3) return Estimate<PowerLaw>::missing("fewer than 3 words occur twice");
  return fit_power_law(zipf_points(spectrum, range));
}

Estimate<MandelbrotLaw> fit_mandelbrot(const Spectrum& spectrum, const Range& range) {
  const Estimate<PowerLaw> plain = fit_zipf(spectrum, range);
  const std::vector<Point> points = zipf_points(spectrum, range);
  if (!plain.value) return Estimate<MandelbrotLaw>::missing(plain.reason);
  if (!plain.value->r2 || points.size() < 4)
    return Estimate<MandelbrotLaw>::missing("too few different counts for three parameters");
  const auto law_at = [&](double log_shift) {
    MandelbrotLaw law{std::expm1(log_shift), {}};
    std::vector<Point> shifted = points;
    for (Point& point : shifted) point.x += law.shift;
    law.line = fit_power_law(shifted).value.value_or(PowerLaw());
    return law;
  };
  const double largest = std::log(points.back().x);
  const double best = maximise([&](double log_shift) { return law_at(log_shift).line.r2.value_or(0); }, -5, largest).at;
  if (best > largest - 1e-3) return Estimate<MandelbrotLaw>::missing("the counts fall faster than any shifted power");
  return {law_at(best), ""};
}

Richness richness_of(const Spectrum& spectrum) {
  double tokens = 0, squares = 0, information = 0;
  for (const auto& level : spectrum.levels()) {
    const auto count = static_cast<double>(level.count), mass = count * static_cast<double>(level.types);
    tokens += mass;
    squares += mass * count;
    information += mass * std::log2(count);
  }
  return {1 - static_cast<double>(repeated_types(spectrum)) / static_cast<double>(spectrum.types()),
          std::max(0.0, std::log2(tokens) - information / tokens), 1e4 * (squares - tokens) / (tokens * tokens)};
}

Estimate<PowerLaw> fit_heaps(std::span<const GrowthPoint> growth, const Range& range) {
  if (!range.given() && growth.back().types < kFewestTypes) return too_few_types(growth.back().types);
  const std::uint64_t to = std::min(range.to.value_or(kNoLimit), growth.back().tokens);
  const std::uint64_t from = range.from.value_or(std::min<std::uint64_t>(1000, to / 10));
  std::vector<Point> points;
  for (const auto& [tokens, types] : growth) {
    if (tokens >= from && tokens <= to) points.push_back({static_cast<double>(tokens), static_cast<double>(types)});
  }
  return fit_power_law(points);
}

}  // namespace wordlaws
