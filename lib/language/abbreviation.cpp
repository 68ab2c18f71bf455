#include "language/abbreviation.h"

#include <fmt/format.h>

#include <map>
#include <numeric>
#include <set>

#include "core/error.h"
#include "core/sampling.h"
#include "language/abbreviation_tests.h"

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

// Returns the weight and the length of each entry.
std::vector<std::pair<double, double>> entries_of(const Language& language) {
  const std::vector<int> numbers = message_numbers(language);
  std::map<std::pair<int, std::string_view>, std::size_t> places;
  std::vector<std::pair<double, double>> entries;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const Utterance& said = language.utterances[i];
    if (said.weight == 0) continue;
    const auto [place, is_new] =
        places.try_emplace({said.meaning.empty() ? numbers[i] : 0, said.meaning}, entries.size());
    if (is_new) entries.emplace_back(0, 0);
    auto& [weight, length] = entries[place->second];
    weight += said.weight;
    length += (static_cast<double>(said.message.size()) - length) * (said.weight / weight);
  }
  std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  return entries;
}

// The weights of the result sum to 1 again.
Language understood_part(Language language) {
  std::erase_if(language.utterances, [](const Utterance& said) { return said.right != true; });
  language.listed_tokens.reset();
  double total = 0;
  for (const Utterance& said : language.utterances) total += said.weight;
  for (Utterance& said : language.utterances) said.weight /= total > 0 ? total : 1;
  return language;
}

}  // namespace

Abbreviation::Abbreviation(const Language& language, const AbbreviationOptions& options, bool only_right) {
  std::set<int> symbols;
  for (const Utterance& said : language.utterances) {
    symbols.insert(said.message.begin(), said.message.end());
    max_length = std::max(max_length, static_cast<int>(said.message.size()));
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
  const Language understood = only_right ? understood_part(language) : Language(),
                 &tested = only_right ? understood : language;
  for (const auto& [weight, length] : entries_of(tested)) {
    weights.push_back(weight);
    lengths.push_back(length);
  }
  if (weights.empty()) return;
  const auto classes = length_classes(language, alphabet, std::min(max_length, 10'000));
  optimal = optimal_lengths(classes, weights.size());
  if (!optimal.empty() && options.permutations > 0) monkey = monkey_lengths(classes, weights.size(), options.seed);
  test_abbreviation(*this, tested, options);
}

double Abbreviation::weighted_mean(const std::vector<double>& values) const {
  return std::inner_product(weights.begin(), weights.end(), values.begin(), 0.0) /
         std::accumulate(weights.begin(), weights.end(), 0.0);
}

double Abbreviation::mean_length() const {
  return std::accumulate(lengths.begin(), lengths.end(), 0.0) / static_cast<double>(lengths.size());
}

}  // namespace wordlaws
