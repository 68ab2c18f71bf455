// Meanings as vectors of real numbers, and the distances between them.
#pragma once

#include "language/pair_counts.h"

namespace wordlaws {

enum class MeaningDistance { kAuto, kHamming, kEuclidean, kCosine };
inline constexpr std::array<std::string_view, 4> kMeaningDistances{"auto", "hamming", "euclidean", "cosine"};

// Returns whether all values of the meanings are numbers, and some are not whole.
bool has_real_meanings(const Language& language);
// Settles kAuto: real meanings get Euclidean distance, and others Hamming's.
MeaningDistance meaning_distance_for(const Language& language, MeaningDistance chosen);

class MeaningVectors {
 public:
  // Takes the meanings of these utterances. Throws Error unless they are vectors between which there is this distance.
  MeaningVectors(const Language& language, std::span<const std::size_t> rows, MeaningDistance distance);

  std::size_t width() const { return columns_.size(); }
  // Returns values that rank as the distances do, from each meaning of a block to one other. They are under 2^32.
  std::array<double, PairProblem::kBlock> separations(std::size_t block, std::size_t other) const;

 private:
  std::vector<std::vector<double>> columns_;  // They are padded to whole blocks.
};

}  // namespace wordlaws
