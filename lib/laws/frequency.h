// Zipf's and Heaps' laws.
#pragma once

#include "core/parse.h"
#include "laws/census.h"
#include "laws/fit.h"

namespace wordlaws {

// The counts in falling order, as runs of equal ones: there are at most √(2N) of them.
class Spectrum {
 public:
  struct Level {
    std::uint64_t count, types;
    std::uint64_t last_rank;
  };
  explicit Spectrum(std::span<const std::uint64_t> counts);

  const std::vector<Level>& levels() const { return levels_; }
  std::uint64_t types() const { return levels_.empty() ? 0 : levels_.back().last_rank; }
  // F(u), for 1 ≤ rank ≤ types().
  std::uint64_t count_at(std::uint64_t rank) const;

 private:
  std::vector<Level> levels_;
};

// F(u) ∝ u^-ξ on the grid of ranks; by default up to the last word that occurs twice.
Estimate<PowerLaw> fit_zipf(const Spectrum& spectrum, const Range& range);

// F(u) ∝ (u + q)^-ξ on the same ranks: the line against u + q that fits best.
struct MandelbrotLaw {
  double shift;
  PowerLaw line;
};
Estimate<MandelbrotLaw> fit_mandelbrot(const Spectrum& spectrum, const Range& range);

struct Richness {
  double hapax_share;  // of the types
  double entropy;      // in bits a token
  double yule_k;       // 10^4 (Σ count² − N) / N²
};
Richness richness_of(const Spectrum& spectrum);

// V(m) ∝ m^ζ on the grid; by default from min(1000, N/10).
Estimate<PowerLaw> fit_heaps(std::span<const GrowthPoint> growth, const Range& range);

}  // namespace wordlaws
