// Whether a corpus's correlation comes from its being joined of parts that differ.
#pragma once

#include "laws/correlation.h"
#include "laws/rare.h"

namespace wordlaws {

// This is what joining does by itself: the same statistics when the tokens of each part are shuffled.
struct JoiningEffect {
  double acf_1;
  bool explains_all;  // The text's Σ C(s) is not significantly above theirs.
};
// The parts begin at `starts`, in tokens.
JoiningEffect joining_effect(const Corpus& corpus, std::span<const std::uint64_t> starts, const RareWords& rare,
                             const Correlation& correlation, std::uint64_t seed);

// Returns whether d stays above 0 when the documents are put in another order, as it does not for a book's verses.
bool survives_reordering(const Corpus& corpus, const RareWords& rare, std::uint64_t seed);

}  // namespace wordlaws
