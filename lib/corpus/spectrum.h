#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace wordlaws {

// This is the counts in falling order, as runs of equal ones: there are at most √(2N) of them.
class Spectrum {
 public:
  struct Level {
    std::uint64_t count, types;
    std::uint64_t last_rank;
  };
  explicit Spectrum(std::span<const std::uint64_t> counts);

  const std::vector<Level>& levels() const { return levels_; }
  std::uint64_t types() const { return levels_.empty() ? 0 : levels_.back().last_rank; }
  // Returns the types that occur twice or more.
  std::uint64_t repeated_types() const;
  // Returns F(u), for 1 ≤ rank ≤ types().
  std::uint64_t count_at(std::uint64_t rank) const;

 private:
  std::vector<Level> levels_;
};

}  // namespace wordlaws
