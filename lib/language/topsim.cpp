#include "language/topsim.h"

#include <fmt/format.h>

#include <atomic>
#include <bit>
#include <map>
#include <numeric>
#include <unordered_map>

#include "core/context.h"
#include "core/error.h"
#include "core/parallel.h"
#include "core/sampling.h"
#include "stats/ranks.h"

namespace wordlaws {
namespace {

// Time grows with the square of the rows, and a pair of vectors takes longer.
constexpr std::size_t kMostUnasked = 250'000, kMostVectorsUnasked = 50'000;

struct DistinctRows {
  std::vector<std::size_t> rows;
  std::vector<std::uint64_t> copies;
};

// Returns a row for each different meaning and message, and how often it occurs.
DistinctRows distinct_rows(const Language& language, const TopsimOptions& options) {
  std::vector<std::size_t> rows(language.utterances.size());
  std::iota(rows.begin(), rows.end(), 0);
  if (options.rows > 0 && options.rows < rows.size()) {
    shuffle(std::span(rows), Random(options.seed, Purpose::kSample));
    rows.resize(options.rows);
  }
  const auto precedes = [&](std::size_t a, std::size_t b) {
    const Utterance &first = language.utterances[a], &second = language.utterances[b];
    return std::forward_as_tuple(first.message.size(), first.message, first.meaning) <
           std::forward_as_tuple(second.message.size(), second.message, second.meaning);
  };
  std::sort(rows.begin(), rows.end(), precedes);
  DistinctRows distinct;
  for (const std::size_t row : rows) {
    if (distinct.rows.empty() || precedes(distinct.rows.back(), row)) {
      distinct.rows.push_back(row);
      distinct.copies.push_back(0);
    }
    ++distinct.copies.back();
  }
  return distinct;
}

PairProblem pose(const Language& language, const std::vector<Variable>& attributes, const DistinctRows& distinct,
                 Distance distance) {
  PairProblem problem{distance, std::vector<Variable>(attributes.size()), {}, distinct.copies, 0};
  std::unordered_map<int, int> numbers;
  const auto number_of = [&](int symbol) {
    return numbers.try_emplace(symbol, static_cast<int>(numbers.size())).first->second;
  };
  if (language.eos) problem.blank = number_of(*language.eos);
  for (const std::size_t row : distinct.rows) {
    for (std::size_t i = 0; i < attributes.size(); ++i) problem.attributes[i].push_back(attributes[i][row]);
    Message& message = problem.messages.emplace_back(language.utterances[row].message);
    std::transform(message.begin(), message.end(), message.begin(), number_of);
  }
  problem.symbols = numbers.size();
  for (Variable& attribute : problem.attributes) attribute.resize(attribute.size() + PairProblem::kBlock);
  return problem;
}

std::optional<std::string> objection_to(const PairProblem& problem, const Language& language,
                                        const TopsimOptions& options, std::size_t most_unasked) {
  if (options.rows == 0 && problem.messages.size() > most_unasked) {
    return fmt::format(
        "all pairs of {} different rows would take long; draw some with --topsim-rows {}, or ask for all with "
        "--topsim-rows {}",
        problem.messages.size(), most_unasked / 5, language.utterances.size());
  }
  if (problem.cells() > 1 << 24) return "the messages are too long for edit distance; use --distance hamming";
  return std::nullopt;
}

// The last blocks have the most pairs, so they go first.
void for_each_block(const PairProblem& problem, const std::function<void(std::size_t block)>& work) {
  const std::size_t blocks = ceil_div(problem.messages.size(), PairProblem::kBlock);
  std::atomic<std::size_t> done = 0;
  parallel_for(blocks, [&](std::size_t i) {
    work(blocks - 1 - i);
    done += blocks - i;
    progress([&] { return fmt::format("{}% of the pairs", 200 * done / (blocks * (blocks + 1))); });
  });
}

// These are the cells that have pairs, with their counts and their distances.
struct FilledCells {
  std::vector<std::size_t> cells;
  std::vector<double> counts, in_meaning, in_message;
};

FilledCells count_pairs(const PairProblem& problem) {
  std::vector<std::vector<std::uint64_t>> by_thread(thread_count());
  for_each_block(problem, [&](std::size_t block) {
    by_thread[thread_index()].resize(problem.cells());
    visit_pairs(
        problem, block, [&, counts = by_thread[thread_index()].data()](std::size_t other, const PairCells& cells) {
          problem.for_pairs(block, other, [&](std::size_t lane, std::uint64_t pairs) { counts[cells[lane]] += pairs; });
        });
  });
  FilledCells filled;
  for (std::size_t cell = 0; cell < problem.cells(); ++cell) {
    std::uint64_t count = 0;
    for (const auto& own : by_thread) count += own.empty() ? 0 : own[cell];
    if (count == 0) continue;
    const std::size_t differing = cell / problem.steps() / problem.sums();
    filled.cells.push_back(cell);
    filled.counts.push_back(static_cast<double>(count));
    filled.in_meaning.push_back(static_cast<double>(differing));
    filled.in_message.push_back(problem.message_distance(cell));
  }
  return filled;
}

Estimate<double> equally_far(const char* what) {
  return Estimate<double>::missing(fmt::format("all pairs of {} are equally far apart", what));
}

// Sums the pairs, and the ranks of their messages' distances, in narrow bins of their meanings' distance. The sums are
// whole numbers, so that they do not depend on how the pairs were shared out.
class DistanceBins {
 public:
  struct Bin {
    std::int64_t pairs = 0;
    __int128_t ranks = 0;
  };

  void add(double separation, std::int64_t pairs, std::int64_t rank) {
    // The bits of a positive float rise with it. Rounding keeps round numbers away from the bins' edges.
    const std::uint32_t key =
        (std::bit_cast<std::uint32_t>(static_cast<float>(separation)) + (1U << (kDropped - 1))) >> kDropped;
    std::vector<Bin>& octave = octaves_[key / kBinsInOctave];
    if (octave.empty()) octave.resize(kBinsInOctave);
    octave[key % kBinsInOctave].pairs += pairs;
    octave[key % kBinsInOctave].ranks += static_cast<__int128_t>(pairs) * rank;
  }

  void add_to(std::map<std::size_t, Bin>& all) const {
    for (std::size_t octave = 0; octave < octaves_.size(); ++octave) {
      for (std::size_t i = 0; i < octaves_[octave].size(); ++i) {
        if (octaves_[octave][i].pairs == 0) continue;
        Bin& bin = all[octave * kBinsInOctave + i];
        bin = {bin.pairs + octaves_[octave][i].pairs, bin.ranks + octaves_[octave][i].ranks};
      }
    }
  }

 private:
  static constexpr std::uint32_t kDropped = 8, kBinsInOctave = 1U << (23 - kDropped);
  std::array<std::vector<Bin>, 256> octaves_;
};

Estimate<double> correlate_with_vectors(const PairProblem& problem, const MeaningVectors& vectors) {
  constexpr double kRankUnit = 0x1p-60;  // No standard rank is beyond 1.
  const FilledCells filled = count_pairs(problem);
  const std::vector<double> by_message = standard_ranks(filled.in_message, filled.counts);
  if (by_message.empty()) return equally_far("messages");
  std::vector<std::int64_t> rank_of(problem.cells());
  for (std::size_t i = 0; i < by_message.size(); ++i)
    rank_of[filled.cells[i]] = std::llround(by_message[i] / kRankUnit);

  std::vector<DistanceBins> by_thread(thread_count());
  for_each_block(problem, [&](std::size_t block) {
    DistanceBins& bins = by_thread[thread_index()];
    visit_pairs(problem, block, [&](std::size_t other, const PairCells& cells) {
      const auto separations = vectors.separations(block, other);
      problem.for_pairs(block, other, [&](std::size_t lane, std::uint64_t pairs) {
        bins.add(separations[lane], static_cast<std::int64_t>(pairs), rank_of[cells[lane]]);
      });
    });
  });
  std::map<std::size_t, DistanceBins::Bin> bins;
  for (const DistanceBins& own : by_thread) own.add_to(bins);
  std::vector<double> places, counts, rank_sums;
  for (const auto& [place, bin] : bins) {
    places.push_back(static_cast<double>(place));
    counts.push_back(static_cast<double>(bin.pairs));
    rank_sums.push_back(static_cast<double>(bin.ranks) * kRankUnit);
  }
  const std::vector<double> by_meaning = standard_ranks(places, counts);
  if (by_meaning.empty()) return equally_far("meanings");
  return {std::inner_product(by_meaning.begin(), by_meaning.end(), rank_sums.begin(), 0.0), ""};
}

}  // namespace

Estimate<double> topographic_similarity(const Language& language, const std::vector<Variable>& attributes,
                                        const TopsimOptions& options) {
  const PairProblem problem = pose(language, attributes, distinct_rows(language, options), options.distance);
  if (const auto why = objection_to(problem, language, options, kMostUnasked)) return Estimate<double>::missing(*why);
  const FilledCells filled = count_pairs(problem);
  if (const auto correlation = rank_correlation(filled.in_meaning, filled.in_message, filled.counts))
    return {correlation, ""};
  return equally_far(standard_ranks(filled.in_meaning, filled.counts).empty() ? "meanings" : "messages");
}

Estimate<double> vector_similarity(const Language& language, MeaningDistance distance, const TopsimOptions& options) {
  if (!language.has_meanings()) return Estimate<double>::missing("the dump has no meanings");
  const DistinctRows distinct = distinct_rows(language, options);
  const PairProblem problem = pose(language, {}, distinct, options.distance);
  if (const auto why = objection_to(problem, language, options, kMostVectorsUnasked))
    return Estimate<double>::missing(*why);
  std::optional<MeaningVectors> vectors;
  try {
    vectors.emplace(language, distinct.rows, distance);
  } catch (const Error& error) {
    return Estimate<double>::missing(error.what());
  }
  return correlate_with_vectors(problem, *vectors);
}

}  // namespace wordlaws
