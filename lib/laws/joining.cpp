#include "laws/joining.h"

#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/parallel.h"
#include "core/sampling.h"
#include "laws/memory.h"
#include "stats/spread.h"

namespace wordlaws {
namespace {

// It has a bit for each token, which is set if the token is rare.
class RarePlaces {
 public:
  explicit RarePlaces(std::uint64_t tokens) : words_(ceil_div(tokens, 64), 0) {}
  RarePlaces(const Corpus& corpus, const RareWords& rare) : RarePlaces(corpus.census.tokens()) {
    parallel_ranges(corpus.census.tokens(), 1 << 16, [&](std::uint64_t place, std::uint64_t end) {
      corpus.ids->read(place, end, [&](std::span<const TypeId> ids) {
        for (const TypeId id : ids) {
          words_[place / 64] |= std::uint64_t{rare.is_rare[id]} << place % 64;
          ++place;
        }
      });
    });
  }

  bool has(std::uint64_t place) const { return (words_[place / 64] >> place % 64 & 1) != 0; }
  void add(std::uint64_t place) { words_[place / 64] |= std::uint64_t{1} << place % 64; }

  template <class Take>
  void for_each(std::uint64_t begin, std::uint64_t end, const Take& take) const {
    for (std::uint64_t word = begin / 64; 64 * word < end; ++word) {
      std::uint64_t left = word == begin / 64 ? words_[word] >> begin % 64 << begin % 64 : words_[word];
      for (; left != 0 && 64 * word + std::countr_zero(left) < end; left &= left - 1)
        take(64 * word + std::countr_zero(left));
    }
  }

 private:
  Buffer<std::uint64_t> words_;
};

// It takes the places of rare tokens in rising order, and keeps the distances between them.
class Intervals {
 public:
  explicit Intervals(const RareWords& rare) { series.reserve(rare.intervals()); }
  void add(std::uint64_t place) {
    if (previous_) series.push_back(static_cast<double>(place - *previous_));
    previous_ = place;
  }

  Buffer<double> series;

 private:
  std::optional<std::uint64_t> previous_;
};

std::vector<std::uint64_t> borders_of(const Corpus& corpus, std::span<const std::uint64_t> starts) {
  std::vector<std::uint64_t> borders(starts.begin(), starts.end());
  borders.push_back(corpus.census.tokens());
  return borders;
}

// Shuffling a part moves its rare tokens to a uniform choice of its places, which Floyd's method draws directly.
RarePlaces scattered(std::span<const std::uint64_t> borders, std::span<const std::uint64_t> rare_counts,
                     const Random& random, std::uint64_t replicate) {
  RarePlaces taken(borders.back());
  std::array<std::uint64_t, 4> bits{};
  for (std::uint64_t part = 0, draw = 0; part < rare_counts.size(); ++part) {
    for (std::uint64_t last = borders[part + 1] - rare_counts[part]; last < borders[part + 1]; ++last, ++draw) {
      if (draw % 4 == 0) bits = random.at(draw / 4, replicate, 0, 1);
      const std::uint64_t place = borders[part] + below(bits[draw % 4], last + 1 - borders[part]);
      taken.add(taken.has(place) ? last : place);
    }
  }
  return taken;
}

std::vector<std::uint64_t> counts_between(const RarePlaces& places, std::span<const std::uint64_t> borders) {
  std::vector<std::uint64_t> counts(borders.size() - 1);
  for (std::size_t part = 0; part < counts.size(); ++part)
    places.for_each(borders[part], borders[part + 1], [&](std::uint64_t /*place*/) { ++counts[part]; });
  return counts;
}

// These are the rare tokens of some parts of a text, and the borders of the parts.
struct Parts {
  RarePlaces places;
  std::vector<std::uint64_t> borders;

  // Calls take(place) for each rare token with the parts in this order, and after_part(end) as each part ends.
  template <class Take, class AfterPart>
  void reorder(std::span<const std::size_t> order, const Take& take, const AfterPart& after_part) const {
    std::uint64_t start = 0;
    for (const std::size_t part : order) {
      const std::uint64_t begin = borders[part], end = borders[part + 1];
      places.for_each(begin, end, [&](std::uint64_t place) { take(start + place - begin); });
      start += end - begin;
      after_part(start);
    }
  }
};

// Very many documents are put in one random order, and joined in runs. Any order of those runs is a random order of
// the documents too, and is far quicker to make.
Parts parts_to_reorder(const Corpus& corpus, const RareWords& rare, const Random& random, std::uint64_t replicate) {
  constexpr std::size_t kMostParts = 1 << 14;
  Parts documents{RarePlaces(corpus, rare), borders_of(corpus, corpus.document_starts)};
  const std::size_t count = corpus.document_starts.size(), in_run = ceil_div(count, kMostParts);
  if (in_run == 1) return documents;
  Parts runs{RarePlaces(corpus.census.tokens()), {0}};
  std::size_t passed = 0;
  documents.reorder(
      permutation(count, random, replicate), [&](std::uint64_t place) { runs.places.add(place); },
      [&](std::uint64_t end) {
        if (++passed % in_run == 0 || passed == count) runs.borders.push_back(end);
      });
  return runs;
}

}  // namespace

JoiningEffect joining_effect(const Corpus& corpus, std::span<const std::uint64_t> starts, const RareWords& rare,
                             const Correlation& correlation, std::uint64_t seed) {
  constexpr std::size_t kShuffles = 10;
  // It is Student's 99% point for 9 degrees of freedom, times √(1 + 1/10) for one more value.
  constexpr double kStudent = 2.821 * 1.049;
  const std::vector<std::uint64_t> borders = borders_of(corpus, starts),
                                   rare_counts = counts_between(RarePlaces(corpus, rare), borders);
  Spread first{std::vector<double>(kShuffles)}, sums = first;
  for_replicates(corpus, kShuffles, [&](std::size_t i) {
    Intervals intervals(rare);
    scattered(borders, rare_counts, Random(seed, Purpose::kShuffle), i)
        .for_each(0, borders.back(), [&](std::uint64_t place) { intervals.add(place); });
    const auto shuffled = measure_correlation(intervals.series, correlation.same_lags()).value;
    first.values[i] = shuffled ? shuffled->acf[0] : 0;
    sums.values[i] = shuffled ? shuffled->fitted_sum : 0;
  });
  return {first.mean(), correlation.fitted_sum <= sums.mean() + kStudent * sums.deviation()};
}

bool survives_reordering(const Corpus& corpus, const RareWords& rare, std::uint64_t seed) {
  // Without memory, d is above 0 by chance in 3 of 20 orders once in several hundred times. To ask for more of them
  // would take for memory the unrelated documents whose verdict is true in only some orders.
  constexpr std::size_t kOrders = 20, kEnough = 3, kAtOnce = 4;
  const Random random(seed, Purpose::kShuffle);
  const Parts parts = parts_to_reorder(corpus, rare, random, kOrders);
  std::size_t survivals = 0;
  double sum_of_scores = 0;
  for (std::size_t tried = 0; tried < kOrders && survivals < kEnough; tried += kAtOnce) {
    // For enough orders to succeed, d must average 1.3 errors. A mean three of its own errors under that rules it out.
    const auto count = static_cast<double>(tried);
    if (sum_of_scores < 1.3 * count - 3 * std::sqrt(count)) break;
    std::array<MemoryParameter, kAtOnce> found{};
    for_replicates(corpus, kAtOnce, [&](std::size_t i) {
      Intervals intervals(rare);
      parts.reorder(
          permutation(parts.borders.size() - 1, random, tried + i), [&](std::uint64_t place) { intervals.add(place); },
          [](std::uint64_t /*end*/) {});
      found.at(i) = local_whittle(intervals.series);
    });
    for (const MemoryParameter& memory : found) {
      survivals += is_positive(memory) ? 1 : 0;
      sum_of_scores += memory.d / memory.error;
    }
  }
  return survivals >= kEnough;
}

}  // namespace wordlaws
