// The false alarms and the power of the tests of abbreviation, whose rates wordlaws-methods(7) gives.
#include "language/abbreviation.h"

#include <map>

#include "core/sampling.h"
#include "language/collisions.h"
#include "support/harness.h"

namespace wordlaws {
namespace {

constexpr int kTrials = 200;

// It has so many symbols of 1 to 4, and then EOS.
Message random_message(std::size_t symbols, Draws& draws) {
  Message message(symbols + 1);
  for (std::size_t i = 0; i < symbols; ++i) message[i] = 1 + static_cast<int>(draws.below(4));
  return message;
}

Abbreviation tested(Language language, std::uint64_t seed) {
  double total = 0;
  for (const Utterance& said : language.utterances) total += said.weight;
  for (Utterance& said : language.utterances) said.weight /= total;
  return {language, {.permutations = 99, .seed = seed, .max_length = 12}, /*only_right=*/false};
}

// These are 50 Zipf meanings. The symbols of rank r are 4 + slope × log r, and up to three more.
Language code_with_slope(double slope, Draws& draws) {
  Language language;
  for (int rank = 1; rank <= 50; ++rank) {
    const auto symbols = static_cast<std::size_t>(4 + slope * std::log(rank) + 3 * draws.uniform());
    language.utterances.push_back({std::to_string(rank), random_message(symbols, draws), 1.0 / rank});
  }
  return language;
}

Language sample_without_meanings(const Language& code, Draws& draws) {
  std::vector<double> weights;
  for (const Utterance& said : code.utterances) weights.push_back(said.weight);
  const std::vector<double> totals = running_totals(weights);
  Language sample;
  for (int i = 0; i < 500; ++i)
    sample.utterances.push_back(
        {"", code.utterances[pick_weighted(totals.data(), totals.size(), draws.bits())].message});
  return sample;
}

int alarm(const Estimate<double>& p) { return p.value.value() <= 0.05 ? 1 : 0; }

}  // namespace

TEST_CASE("the permutation test finds abbreviation and its opposite, and seldom what is not there") {
  std::map<double, int> shorter, longer;
  Draws draws(1);
  for (int trial = 0; trial < kTrials; ++trial) {
    for (const double slope : {-0.5, 0.0, 0.5}) {
      const Abbreviation result = tested(code_with_slope(slope, draws), trial);
      shorter[slope] += alarm(result.length_p.lower);
      longer[slope] += alarm(result.length_p.upper);
    }
  }
  CHECK(shorter[0] <= 20);
  CHECK(longer[0] <= 20);
  CHECK(shorter[0.5] >= 140);
  CHECK(longer[-0.5] >= 140);
}

TEST_CASE("repeats of random strings are not taken for abbreviation", "[threads]") {
  set_thread_count(2);
  int of_typing = 0, of_long_first = 0, of_short_first = 0;
  Draws draws(2);
  for (int trial = 0; trial < kTrials; ++trial) {
    Language typed;
    for (int i = 0; i < 300; ++i) typed.utterances.push_back({"", random_message(1 + draws.below(7), draws)});
    const Abbreviation result = tested(typed, trial);
    REQUIRE(result.correlation.value.value() < -0.4);
    REQUIRE_FALSE(result.length_p.lower.value);
    of_typing += alarm(result.correlation_p.lower);
    if (trial % 4 > 0) continue;
    of_long_first +=
        alarm(tested(sample_without_meanings(code_with_slope(-1, draws), draws), trial).correlation_p.lower);
    of_short_first +=
        alarm(tested(sample_without_meanings(code_with_slope(1, draws), draws), trial).correlation_p.lower);
  }
  CHECK(of_typing <= 20);
  CHECK(of_long_first == 0);
  CHECK(of_short_first >= 45);
}

TEST_CASE("a meaning with many messages has their mean length") {
  Language language;
  for (const Message& message : {Message{1, 0}, {1, 0}, {2, 2, 2, 2, 0}}) language.utterances.push_back({"a", message});
  language.utterances.push_back({"b", {3, 0}});
  const Abbreviation result = tested(language, 1);
  CHECK(result.weights == std::vector{0.75, 0.25});
  CHECK(result.lengths[0] == near(3, 1e-12));
}

// Strings of 2 and of 12 symbols fill their 2^2 and 2^12 types, while those of 60 never repeat.
TEST_CASE("the correlation by chance holds among more tokens than can be followed") {
  Language language{{}, std::nullopt};
  for (const std::size_t length : {2, 12, 60}) {
    for (const int symbol : {1, 2}) language.utterances.push_back({"", Message(length, symbol), 1.0 / 6});
  }
  const double singles = 1e6, repeated = 4100, all = singles + repeated;
  // Nearly all ranks tie, and the rest differ from the lengths' only by the order of the counts of one length.
  const double of_lengths = singles * repeated * all + 4 * 4096 * repeated,
               of_counts = of_lengths + std::pow(4096, 3) / 3;
  for (const double found : chance_correlations(language, 3'000'000, 2, 1))
    CHECK(found == near(-std::sqrt(of_lengths / of_counts), 1e-4));
}

TEST_CASE("the null follows from where the frequencies come from") {
  const Scratch scratch;
  scratch.out("printf '%s\\n' 1 1 1 '2 1' '2 1' '2 2 2' >sample");
  const Json sample = scratch.json("msgstats sample");
  CHECK(sample["weighted_length_p"].is_null());
  CHECK(sample["chance_length_correlation"].real() < 0);
  const Json words = scratch.json("tokenize data/kjv.txt.gz | rankfreq | msgstats --permutations 99");
  CHECK(words["weighted_length_p"].real() == 0.01);
  CHECK(words["chance_length_correlation"].real() < words["length_correlation"].real());
  for (const Json* scores : {&sample, &words}) CHECK(scores->find("weighted_length_anti_p") == nullptr);
  const Json meanings = scratch.json("printf 'a\\t1 1 0\\nb\\t1 0\\nc\\t0\\n' | msgstats --weights zipf");
  CHECK(meanings["weighted_length_anti_p"].real() == near(1.0 / 6, 0.02));
  CHECK(meanings.find("chance_length_correlation") == nullptr);
}

}  // namespace wordlaws
