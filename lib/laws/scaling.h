// The three laws of how fluctuations scale. Each throws if the input is too short.
#pragma once

#include "core/parse.h"
#include "corpus/corpus.h"
#include "io/numbers.h"
#include "stats/summary.h"

namespace wordlaws {

struct Scaling {
  std::vector<Point> points{};  // They are in rising order of x.
  Summary summary{};
  // For Taylor's law these say whose each point is.
  std::vector<TypeId> words{};
  std::shared_ptr<const Vocabulary> vocabulary{};

  // They are fitted only on demand, since there may be a point for every word.
  Estimate<PowerLaw> fit() const { return fit_power_law(points); }
};

inline constexpr std::uint64_t kTaylorWindow = 5620;
// The first of these keeps only the vocabulary in memory, and its result can name the words.
Scaling measure_taylor(const Input& input, std::uint64_t window);
Scaling measure_taylor(const Corpus& corpus, std::uint64_t window);
// These two take the grid of windows in `fit`, which by default is from 10 to a hundredth of the length.
Scaling measure_ebeling(const Corpus& corpus, const Range& fit);
Scaling measure_dfa(NumberSeries series, std::uint64_t order, const Range& fit);

}  // namespace wordlaws
