#include "language/abbreviation_tests.h"

#include <fmt/format.h>

#include <atomic>
#include <map>
#include <numeric>

#include "core/context.h"
#include "core/parallel.h"
#include "core/random.h"
#include "language/collisions.h"
#include "stats/ranks.h"
#include "stats/spread.h"

namespace wordlaws {
namespace {

// Brings a uniform draw without replacement to the first `count` places. Each 64 bits choose two places: what one
// product leaves below its high half is still uniform enough for the next.
void deal(std::span<std::uint32_t> items, std::size_t count, const Random& random, std::uint64_t stream) {
  for (std::size_t first = 0; first < count; first += 8) {
    auto bits = random.at(first, stream);
    for (std::size_t i = first; i < std::min(count, first + 8); ++i) {
      std::uint64_t& word = bits[i % 4];
      std::swap(items[i], items[i + below(word, items.size() - i)]);
      word *= items.size() - i;
    }
  }
}

double share_of(std::uint64_t as_extreme, std::uint64_t draws) {
  return static_cast<double>(as_extreme + 1) / static_cast<double>(draws + 1);  // What was seen is one more draw.
}

// Counts the permutations that are as low as what was seen, and as high. A tie must not be lost to rounding.
class TailCounts {
 public:
  TailCounts(double seen, double rounding) : seen_(seen), rounding_(rounding) {}
  void add(double value) {
    lower_ += value <= seen_ + rounding_ ? 1 : 0;
    upper_ += value >= seen_ - rounding_ ? 1 : 0;
  }
  Tails of(std::uint64_t draws) const { return {{share_of(lower_, draws), ""}, {share_of(upper_, draws), ""}}; }

 private:
  double seen_, rounding_;
  std::atomic<std::uint64_t> lower_ = 0, upper_ = 0;
};

void test_permutations(Abbreviation& result, const AbbreviationOptions& options) {
  const std::vector<double> by_weight = standard_ranks(result.weights), by_length = standard_ranks(result.lengths);
  // Words are mostly of one weight, the least. Sums are taken from that weight, so only the rest need lengths dealt.
  const auto dealt = static_cast<std::size_t>(
      std::find(result.weights.begin(), result.weights.end(), result.weights.back()) - result.weights.begin());
  struct Sums {
    double rank, value;
  };
  // The different lengths are numbered, so that what is dealt is small.
  std::map<double, std::uint32_t> numbers;
  std::vector<Sums> by_number;
  std::vector<std::uint32_t> observed;
  for (std::size_t i = 0; i < by_length.size(); ++i) {
    const auto [entry, is_new] = numbers.try_emplace(result.lengths[i], by_number.size());
    if (is_new) by_number.push_back({by_length[i], result.lengths[i]});
    observed.push_back(entry->second);
  }
  const double least_part = result.weights.back() * std::accumulate(result.lengths.begin(), result.lengths.end(), 0.0);
  const auto statistics = [&](const std::vector<std::uint32_t>& lengths) {
    Sums sums{0, 0};  // Standard ranks add up to 0.
    for (std::size_t i = 0; i < dealt; ++i) {
      sums = {sums.rank + (by_weight[i] - by_weight.back()) * by_number[lengths[i]].rank,
              sums.value + (result.weights[i] - result.weights.back()) * by_number[lengths[i]].value};
    }
    return Sums{sums.rank, sums.value + least_part};
  };
  const Sums actual = statistics(observed);
  TailCounts correlations(actual.rank, 1e-12), weighted_lengths(actual.value, 1e-12 * actual.value);
  std::atomic<std::uint64_t> done = 0;
  parallel_ranges(options.permutations, 64, [&](std::size_t begin, std::size_t end) {
    std::vector<std::uint32_t> lengths = observed;
    for (std::size_t i = begin; i < end; ++i) {
      deal(lengths, dealt, Random(options.seed, Purpose::kPermutation), i);
      const Sums permuted = statistics(lengths);
      correlations.add(permuted.rank);
      weighted_lengths.add(permuted.value);
    }
    done += end - begin;
    progress([&] { return fmt::format("{} of {} permutations", done.load(), options.permutations); });
  });
  result.correlation_p = correlations.of(options.permutations);
  result.length_p = weighted_lengths.of(options.permutations);
}

std::vector<double> draw_by_chance(Abbreviation& result, const Language& language, std::uint64_t tokens,
                                   std::size_t draws, std::uint64_t seed) {
  const Spread drawn{chance_correlations(language, tokens, draws, seed)};
  result.chance_correlation = drawn.mean();
  result.chance_draws = draws;
  return drawn.values;
}

// A large sample gets fewer draws, so that time grows no faster than it does.
void test_against_chance(Abbreviation& result, const Language& language, const AbbreviationOptions& options) {
  constexpr std::size_t kMostTokensDrawn = 20'000'000, kFewestDraws = 199;
  const std::size_t tokens = language.utterances.size(),
                    draws = std::min(options.permutations, std::max(kFewestDraws, kMostTokensDrawn / tokens));
  TailCounts correlations(result.correlation.value.value_or(0), 1e-12);
  for (const double drawn : draw_by_chance(result, language, tokens, draws, options.seed)) correlations.add(drawn);
  result.correlation_p = correlations.of(draws);
  result.length_p.lower.reason = "the frequencies are repeats of messages, and short ones repeat by chance";
}

// Without meanings or weights, a message is common only by being repeated.
bool is_sample(const Language& language) {
  const auto& all = language.utterances;
  return !language.has_meanings() &&
         std::all_of(all.begin(), all.end(), [&](const Utterance& said) { return said.weight == all[0].weight; });
}

}  // namespace

void test_abbreviation(Abbreviation& result, const Language& language, const AbbreviationOptions& options) {
  const std::vector<double> once(result.weights.size(), 1);
  result.correlation.value = rank_correlation(result.weights, result.lengths, once);
  if (!result.correlation.value) {
    const auto none = Estimate<double>::missing(result.weights.front() == result.weights.back()
                                                    ? "no meaning is commoner than another"
                                                    : "all messages are equally long");
    result.correlation = none;
    result.correlation_p = result.length_p = {none, none};
  } else if (options.permutations == 0) {
    const auto none = Estimate<double>::missing("there were no permutations");
    result.correlation_p = result.length_p = {none, none};
  } else if (is_sample(language)) {
    test_against_chance(result, language, options);
  } else {
    constexpr std::size_t kDrawsForReference = 8;
    test_permutations(result, options);
    if (language.listed_tokens)
      draw_by_chance(result, language, *language.listed_tokens, kDrawsForReference, options.seed);
  }
}

}  // namespace wordlaws
