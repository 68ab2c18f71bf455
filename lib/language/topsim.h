#pragma once

#include "language/meaning_vectors.h"

namespace wordlaws {

struct TopsimOptions {
  Distance distance = Distance::kEdit;
  MeaningDistance meaning_distance = MeaningDistance::kAuto;
  // Of more utterances, so many are drawn by the seed. With 0, all are taken, unless that would take minutes.
  std::uint64_t rows = 0, seed = 1;
};

// Returns topographic similarity: over all pairs of utterances, Spearman's correlation of the meanings' Hamming
// distance with the messages' distance. An edit distance is divided by the mean of the two lengths. It is exact, ties
// and all, and its memory does not grow with the pairs.
Estimate<double> topographic_similarity(const Language& language, const std::vector<Variable>& attributes,
                                        const TopsimOptions& options);

// This is the same for the Euclidean or cosine distance of meanings. Those that agree to five digits may tie.
Estimate<double> vector_similarity(const Language& language, MeaningDistance distance, const TopsimOptions& options);

}  // namespace wordlaws
