#include "laws/frequency.h"

#include <fmt/core.h>

#include <map>

namespace wordlaws {
namespace {

constexpr std::uint64_t kFewestTypes = 100;

Estimate<PowerLaw> too_few_types(std::uint64_t types) {
  return Estimate<PowerLaw>::missing(
      fmt::format("too few types to fit ({}, under {}); use a longer text or n-grams, or give a range to fit", types,
                  kFewestTypes));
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
  const Spectrum::Level& rarest = spectrum.levels().back();
  const std::uint64_t repeated = spectrum.types() - (rarest.count == 1 ? rarest.types : 0);
  if (!range.to && repeated < 3) return Estimate<PowerLaw>::missing("fewer than 3 words occur twice");
  std::vector<Point> points;
  for (const std::uint64_t rank : log_grid(std::min(range.to.value_or(repeated), spectrum.types()))) {
    if (rank >= range.from.value_or(1))
      points.push_back({static_cast<double>(rank), static_cast<double>(spectrum.count_at(rank))});
  }
  return fit_power_law(points);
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
