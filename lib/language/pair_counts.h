// How many pairs of utterances lie at each distance in meaning and in message.
#pragma once

#include <cstdint>
#include <functional>

#include "language/information.h"

namespace wordlaws {

enum class Distance { kEdit, kHamming };
inline constexpr std::array<std::string_view, 2> kDistances{"edit", "hamming"};

struct PairProblem {
  Distance distance;
  std::vector<Variable> attributes;  // They are padded to whole blocks of utterances.
  std::vector<Message> messages;     // They go from the shortest to the longest, and their symbols are numbered from 0.
  std::vector<std::uint64_t> copies;  // Each of these stands for so many utterances.
  std::size_t symbols;
  int blank = -1;  // For Hamming distance, this stands after a message's end. It is EOS if there is one.

  static constexpr std::size_t kBlock = 64;
  // A pair is counted in cell (its attributes that differ × sums + the sum of its lengths) × steps + its distance.
  // Hamming distance needs no lengths, and has one sum.
  std::size_t steps() const { return messages.back().size() + 1; }
  std::size_t sums() const { return distance == Distance::kEdit ? 2 * messages.back().size() + 1 : 1; }
  std::size_t cells() const { return (attributes.size() + 1) * sums() * steps(); }
  // Returns the distance between the messages of a cell. Equal fractions divide to the same number, so they tie.
  double message_distance(std::size_t cell) const {
    return static_cast<double>(cell % steps()) / static_cast<double>(std::max<std::size_t>(1, cell / steps() % sums()));
  }

  // Calls `take(lane, pairs)` for the utterances of a block that come after `other`, and for its own copies.
  template <class Take>
  void for_pairs(std::size_t block, std::size_t other, const Take& take) const {
    const std::size_t first = block * kBlock, lanes = std::min(kBlock, messages.size() - first);
    const std::uint64_t others = copies[other], *const own = &copies[first];
    if (other >= first) take(other - first, others * (others - 1) / 2);
    for (std::size_t lane = other < first ? 0 : other - first + 1; lane < lanes; ++lane) take(lane, others * own[lane]);
  }
};

// It holds the cell in which each utterance of a block lies with one other.
using PairCells = std::array<std::uint32_t, PairProblem::kBlock>;
using PairVisitor = std::function<void(std::size_t other, const PairCells& cells)>;

// Pairs a block with each utterance up to its own last.
void visit_pairs(const PairProblem& problem, std::size_t block, const PairVisitor& visit);

}  // namespace wordlaws
