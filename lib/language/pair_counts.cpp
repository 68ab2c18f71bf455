// The plain loops over a block's lanes are for the compiler to vectorise, once for each instruction set.
#include "language/pair_counts.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "language/pair_counts.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wordlaws::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t kLanes = PairProblem::kBlock;
using Cells = PairCells;

// Adds `step` to the cell of each lane whose value is another.
HWY_INLINE void add_differences(const int* values, int value, std::uint32_t step, Cells& cells) {
  const hn::CappedTag<std::int32_t, kLanes> d;
  const hn::RebindToUnsigned<decltype(d)> u;
  HWY_UNROLL(8)
  for (std::size_t lane = 0; lane < kLanes; lane += hn::Lanes(d)) {
    const auto is_same = hn::RebindMask(u, hn::Eq(hn::LoadU(d, values + lane), hn::Set(d, value)));
    hn::StoreU(hn::LoadU(u, &cells[lane]) + hn::IfThenZeroElse(is_same, hn::Set(u, step)), u, &cells[lane]);
  }
}

// Returns the symbols of a block's messages by position. No message that the block is paired with is longer.
using Positions = std::vector<std::array<int, kLanes>>;
Positions positions_of(const PairProblem& problem, std::span<const Message> block) {
  Positions positions(block.back().size());
  for (std::size_t i = 0; i < positions.size(); ++i) {
    for (std::size_t lane = 0; lane < block.size(); ++lane)
      positions[i][lane] = i < block[lane].size() ? block[lane][i] : problem.blank;
  }
  return positions;
}

class HammingDistances {
 public:
  HammingDistances(const PairProblem& problem, std::span<const Message> block)
      : positions_(positions_of(problem, block)), filled_from_(positions_.size() + 1) {
    for (std::size_t i = positions_.size(); i-- > 0;) {
      filled_from_[i] = filled_from_[i + 1];
      add_differences(positions_[i].data(), problem.blank, 1, filled_from_[i]);
    }
  }

  HWY_INLINE void add_distances(const Message& other, Cells& cells) const {
    for (std::size_t i = 0; i < other.size(); ++i) add_differences(positions_[i].data(), other[i], 1, cells);
    for (std::size_t lane = 0; lane < kLanes; ++lane) cells[lane] += filled_from_[other.size()][lane];
  }

 private:
  Positions positions_;
  std::vector<Cells> filled_from_;  // It counts the positions from each on that are not blank.
};

// This is Myers's (1999) bit-parallel Levenshtein distance, from each message of a block to one other. A bit of `up` or
// `down` says that a column of the usual table rises or falls at that row.
template <class Word>
class BitParallelEdits {
 public:
  BitParallelEdits(const PairProblem& problem, std::span<const Message> block) : matches_(problem.symbols) {
    for (std::size_t lane = 0; lane < block.size(); ++lane) {
      for (std::size_t i = 0; i < block[lane].size(); ++i) {
        matches_[block[lane][i]][lane] |= Word{1} << i;
        rows_[lane] |= Word{1} << i;
      }
    }
  }

  HWY_INLINE void add_distances(const Message& other, Cells& cells) const {
    const hn::CappedTag<Word, kLanes> d;
    const auto one = hn::Set(d, 1);
    Words ups, downs{};
    ups.fill(~Word{0});
    for (const int symbol : other) {
      const Word* const matches = matches_[symbol].data();
      HWY_UNROLL(8)
      for (std::size_t lane = 0; lane < kLanes; lane += hn::Lanes(d)) {
        const auto match = hn::LoadU(d, matches + lane), up = hn::LoadU(d, &ups[lane]),
                   down = hn::LoadU(d, &downs[lane]);
        const auto level = (((match & up) + up) ^ up) | match | down;
        const auto rises = hn::ShiftLeft<1>(down | hn::Not(level | up)) | one;
        hn::StoreU(hn::ShiftLeft<1>(up & level) | hn::Not(level | rises), d, &ups[lane]);
        hn::StoreU(rises & level, d, &downs[lane]);
      }
    }
    // The last column starts at the other's length, and ends at the distance.
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      cells[lane] +=
          static_cast<std::uint32_t>(static_cast<int>(other.size()) + std::popcount(ups[lane] & rows_[lane]) -
                                     std::popcount(downs[lane] & rows_[lane]));
    }
  }

 private:
  using Words = std::array<Word, kLanes>;
  std::vector<Words> matches_;  // For each symbol, the bits say where it stands.
  Words rows_{};                // These are the bits that a lane's message fills.
};

// It is for messages that are longer than a word has bits.
class TableEdits {
 public:
  TableEdits(const PairProblem& problem, std::span<const Message> block)
      : positions_(positions_of(problem, block)), block_(block), column_(positions_.size() + 1) {}

  HWY_INLINE void add_distances(const Message& other, Cells& cells) {
    for (std::uint32_t i = 0; i < column_.size(); ++i) column_[i].fill(i);
    for (const int symbol : other) {
      Cells diagonal = column_[0];
      for (std::uint32_t& edits : column_[0]) ++edits;
      for (std::size_t i = 1; i < column_.size(); ++i) {
        const int* const symbols = positions_[i - 1].data();
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
          const std::uint32_t left = column_[i][lane];
          column_[i][lane] =
              std::min(std::min(left, column_[i - 1][lane]) + 1, diagonal[lane] + (symbols[lane] != symbol ? 1 : 0));
          diagonal[lane] = left;
        }
      }
    }
    for (std::size_t lane = 0; lane < block_.size(); ++lane) cells[lane] += column_[block_[lane].size()][lane];
  }

 private:
  Positions positions_;
  std::span<const Message> block_;
  std::vector<Cells> column_;
};

template <class Distances>
void visit_with(const PairProblem& problem, std::size_t first, const PairVisitor& visit) {
  const auto block = std::span(problem.messages).subspan(first, std::min(kLanes, problem.messages.size() - first));
  const auto steps = static_cast<std::uint32_t>(problem.steps()),
             length_step = problem.distance == Distance::kEdit ? steps : 0;
  const auto attribute_step = static_cast<std::uint32_t>(problem.sums()) * steps;
  Distances distances(problem, block);
  Cells lengths{};
  for (std::size_t lane = 0; lane < block.size(); ++lane)
    lengths[lane] = static_cast<std::uint32_t>(block[lane].size());
  for (std::size_t other = 0; other < first + block.size(); ++other) {
    const auto length = static_cast<std::uint32_t>(problem.messages[other].size());
    Cells cells;
    for (std::size_t lane = 0; lane < kLanes; ++lane) cells[lane] = (lengths[lane] + length) * length_step;
    for (const Variable& attribute : problem.attributes)
      add_differences(&attribute[first], attribute[other], attribute_step, cells);
    distances.add_distances(problem.messages[other], cells);
    visit(other, cells);
  }
}

void visit_block(const PairProblem& problem, std::size_t block, const PairVisitor& visit) {
  const std::size_t first = block * kLanes;
  const std::size_t longest = problem.messages[std::min(first + kLanes, problem.messages.size()) - 1].size();
  if (problem.distance == Distance::kHamming) return visit_with<HammingDistances>(problem, first, visit);
  if (longest > 64) return visit_with<TableEdits>(problem, first, visit);
  if (longest > 32) return visit_with<BitParallelEdits<std::uint64_t>>(problem, first, visit);
  visit_with<BitParallelEdits<std::uint32_t>>(problem, first, visit);
}

}  // namespace wordlaws::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void wordlaws::visit_pairs(const PairProblem& problem, std::size_t block, const PairVisitor& visit) {
  WL_CHOOSE_SIMD(visit_block)(problem, block, visit);
}
#endif
