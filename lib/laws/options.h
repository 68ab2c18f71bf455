// What the user can choose of the laws.
#pragma once

#include "core/parse.h"

namespace wordlaws {

struct RareOptions {
  Fraction fraction{1, 16};
  std::uint64_t seed = 1;
};

struct AcfOptions {
  std::uint64_t max_lag = 0;  // With 0 it is min(1000, M/4), or as far as the fit goes. It never changes the fit.
  Range fit;                  // By default it is lags 1 to 100.
};

// This is how much is wanted: the numbers alone, as of a replicate; the verdicts too; or also the checks that only a
// summary shows.
enum class Depth { kStatistics, kVerdicts, kChecks };

struct Measure;

struct LawOptions {
  Range zipf_fit{}, heaps_fit{};
  RareOptions rare{};
  AcfOptions acf{};
  Depth depth = Depth::kVerdicts;
  std::vector<const Measure*> measures{};  // These are wanted beside the laws.
  std::uint64_t vocabulary_at = 10'000;
};

}  // namespace wordlaws
