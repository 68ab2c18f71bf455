#include "corpus/spectrum.h"

#include <algorithm>
#include <map>

namespace wordlaws {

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

std::uint64_t Spectrum::repeated_types() const {
  return types() - (levels_.back().count == 1 ? levels_.back().types : 0);
}

}  // namespace wordlaws
