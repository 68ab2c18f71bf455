#include "language/abbreviation.h"

#include <fmt/core.h>

#include <atomic>
#include <map>
#include <numeric>
#include <set>

#include "core/context.h"
#include "core/error.h"
#include "core/parallel.h"
#include "core/sampling.h"
#include "stats/ranks.h"

namespace wordlaws {
namespace {

// For one length, this says how many messages there are, and the probability that typing at random gives one of them.
struct LengthClass {
  double messages, typed;
};

std::vector<LengthClass> length_classes(const Language& language, int alphabet, int max_length) {
  // Without EOS the monkey has one more key, which ends a message once it has begun.
  const double letters = language.eos ? alphabet - 1 : alphabet, go_on = letters / (letters + 1);
  const bool may_run_out = std::any_of(
      language.utterances.begin(), language.utterances.end(),
      [&](const Utterance& said) { return language.eos && language.symbols_of(said).size() == said.message.size(); });
  std::vector<LengthClass> classes;
  for (int length = 1; length <= max_length; ++length) {
    const bool is_last = length == max_length;
    classes.push_back({std::pow(letters, language.eos ? length - 1 : length) * (is_last && may_run_out ? alphabet : 1),
                       std::pow(go_on, length - 1) * (is_last ? 1 : 1 - go_on)});
  }
  return classes;
}

std::vector<double> optimal_lengths(const std::vector<LengthClass>& classes, std::size_t count) {
  std::vector<double> lengths;
  for (std::size_t i = 0; i < classes.size(); ++i) {
    lengths.insert(lengths.end(),
                   static_cast<std::size_t>(std::min(classes[i].messages, static_cast<double>(count - lengths.size()))),
                   static_cast<double>(i + 1));
  }
  return lengths.size() == count ? lengths : std::vector<double>();
}

// Typing again after a message that is taken is drawing a length in proportion to what is left of its probability.
std::vector<double> monkey_lengths(const std::vector<LengthClass>& classes, std::size_t count, std::uint64_t seed) {
  const std::size_t draws = std::min<std::size_t>(500'000, 20'000'000 / classes.size());
  const std::size_t monkeys = std::clamp<std::size_t>(draws / count, 1, 1000);
  const Random random(seed, Purpose::kMonkey);
  std::vector<double> means(count), totals(classes.size());
  for (std::size_t monkey = 0; monkey < monkeys; ++monkey) {
    std::vector<double> taken(classes.size()), left(classes.size());
    for (std::size_t l = 0; l < classes.size(); ++l) left[l] = classes[l].typed;
    for (std::size_t i = 0; i < count; ++i) {
      std::partial_sum(left.begin(), left.end(), totals.begin());
      const std::size_t l = pick_weighted(totals.data(), totals.size(), random.at(i, monkey)[0]);
      left[l] = classes[l].typed * std::max(0.0, 1 - ++taken[l] / classes[l].messages);
      means[i] += static_cast<double>(l + 1) / static_cast<double>(monkeys);
    }
  }
  return means;
}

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

void test_permutations(Abbreviation& result, const AbbreviationOptions& options) {
  const std::vector<double> by_weight = standard_ranks(result.weights), by_length = standard_ranks(result.lengths);
  if (by_weight.empty() || by_length.empty()) {
    result.correlation.reason = result.correlation_p.reason = result.length_p.reason =
        by_weight.empty() ? "no meaning is commoner than another" : "all messages are equally long";
    return;
  }
  // Words are mostly of one weight, the least. Sums are taken from that weight, so only the rest need lengths dealt.
  const std::size_t count = by_length.size();
  const auto dealt = static_cast<std::size_t>(
      std::find(result.weights.begin(), result.weights.end(), result.weights.back()) - result.weights.begin());
  std::vector<std::uint32_t> observed(result.lengths.begin(), result.lengths.end());
  std::vector<double> rank_of(*std::max_element(observed.begin(), observed.end()) + std::size_t{1});
  for (std::size_t i = 0; i < count; ++i) rank_of[observed[i]] = by_length[i];
  const double least_part = result.weights.back() * std::accumulate(result.lengths.begin(), result.lengths.end(), 0.0);
  struct Sums {
    double rank, value;
  };
  const auto statistics = [&](const std::vector<std::uint32_t>& lengths) {
    Sums sums{0, 0};  // Standard ranks add up to 0.
    for (std::size_t i = 0; i < dealt; ++i) {
      sums = {sums.rank + (by_weight[i] - by_weight.back()) * rank_of[lengths[i]],
              sums.value + (result.weights[i] - result.weights.back()) * lengths[i]};
    }
    return Sums{sums.rank, sums.value + least_part};
  };
  const Sums actual = statistics(observed);
  std::atomic<std::uint64_t> as_correlated = 1, as_short = 1, done = 0;  // The observed order is one of them.
  parallel_ranges(options.permutations, 64, [&](std::size_t begin, std::size_t end) {
    std::vector<std::uint32_t> lengths = observed;
    for (std::size_t i = begin; i < end; ++i) {
      deal(lengths, dealt, Random(options.seed, Purpose::kPermutation), i);
      const Sums permuted = statistics(lengths);
      as_correlated += permuted.rank <= actual.rank + 1e-12 ? 1 : 0;  // A tie must not be lost to rounding.
      as_short += permuted.value <= actual.value * (1 + 1e-12) ? 1 : 0;
    }
    done += end - begin;
    progress([&] { return fmt::format("{} of {} permutations", done.load(), options.permutations); });
  });
  result.correlation.value = std::inner_product(by_weight.begin(), by_weight.end(), by_length.begin(), 0.0);
  result.correlation_p.value = static_cast<double>(as_correlated) / static_cast<double>(options.permutations + 1);
  result.length_p.value = static_cast<double>(as_short) / static_cast<double>(options.permutations + 1);
}

}  // namespace

Abbreviation::Abbreviation(const Language& language, const AbbreviationOptions& options, bool only_right) {
  const std::vector<int> numbers = message_numbers(language);
  std::map<std::pair<int, std::string_view>, std::size_t> places;
  std::vector<std::pair<double, double>> entries;
  std::set<int> symbols;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const Utterance& said = language.utterances[i];
    symbols.insert(said.message.begin(), said.message.end());
    max_length = std::max(max_length, static_cast<int>(said.message.size()));
    if (said.weight == 0 || (only_right && said.right != true)) continue;
    const auto [place, is_new] = places.try_emplace({numbers[i], said.meaning}, entries.size());
    if (is_new) entries.emplace_back(0, static_cast<double>(said.message.size()));
    entries[place->second].first += said.weight;
  }
  std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  for (const auto& [weight, length] : entries) {
    weights.push_back(weight);
    lengths.push_back(length);
  }

  if (language.eos) symbols.insert(*language.eos);
  const auto seen = static_cast<int>(symbols.size()), longest = max_length;
  // With EOS the symbols count up from 0, and some may be unused.
  alphabet = options.alphabet > 0
                 ? static_cast<int>(options.alphabet)
                 : std::max(seen, language.alphabet.value_or(language.eos ? *symbols.rbegin() + 1 : 0));
  max_length = options.max_length > 0 ? static_cast<int>(options.max_length)
                                      : std::max(longest, language.max_length.value_or(0));
  if (alphabet < seen || max_length < longest)
    throw UsageError(fmt::format("the language has {} symbols and a message of {}; raise --alphabet or --max-length",
                                 seen, longest));
  if (entries.empty()) return;
  const auto classes = length_classes(language, alphabet, std::min(max_length, 10'000));
  optimal = optimal_lengths(classes, entries.size());
  if (!optimal.empty()) monkey = monkey_lengths(classes, entries.size(), options.seed);
  test_permutations(*this, options);
}

double Abbreviation::weighted_mean(const std::vector<double>& values) const {
  return std::inner_product(weights.begin(), weights.end(), values.begin(), 0.0) /
         std::accumulate(weights.begin(), weights.end(), 0.0);
}

double Abbreviation::mean_length() const {
  return std::accumulate(lengths.begin(), lengths.end(), 0.0) / static_cast<double>(lengths.size());
}

}  // namespace wordlaws
