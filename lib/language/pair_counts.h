// How many pairs of utterances lie at each distance in meaning and in message.
#pragma once

#include <cstdint>

#include "language/information.h"

namespace wordlaws {

enum class Distance { kEdit, kHamming };
inline constexpr std::array<std::string_view, 2> kDistances{"edit", "hamming"};

struct PairProblem {
  Distance distance;
  std::vector<Variable> attributes, positions;  // They are padded to whole blocks of utterances.
  std::vector<Message> messages;                // Their symbols are numbered from 0.
  std::vector<std::uint64_t> copies;            // Each of these stands for so many utterances.
  std::size_t symbols;

  static constexpr std::size_t kBlock = 64;
  // A pair is counted in cell (its attributes that differ × sums + the sum of its lengths) × steps + its distance.
  // Hamming distance needs no lengths, and has one sum.
  std::size_t steps() const { return positions.size() + 1; }
  std::size_t sums() const { return distance == Distance::kEdit ? 2 * positions.size() + 1 : 1; }
  std::size_t cells() const { return (attributes.size() + 1) * sums() * steps(); }
};

// Adds the pairs of each utterance of a block with every earlier one, and of its copies with each other.
void count_pairs(const PairProblem& problem, std::size_t block, std::vector<std::uint64_t>& counts);

}  // namespace wordlaws
