#pragma once

#include "language/pair_counts.h"

namespace wordlaws {

// Topographic similarity: over all pairs of utterances, Spearman's correlation of the meanings' Hamming distance with
// the messages' distance. An edit distance is divided by the mean of the two lengths. It is exact, ties and all, and
// its memory does not grow with the pairs.
Estimate<double> topographic_similarity(const Language& language, const std::vector<Variable>& attributes,
                                        Distance distance);

}  // namespace wordlaws
