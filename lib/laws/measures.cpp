#include "laws/measures.h"

#include <fmt/format.h>

#include <algorithm>

#include "laws/diversity.h"
#include "laws/scaling.h"
#include "laws/zipf.h"
#include "stats/tail_fit.h"

namespace wordlaws {
namespace {

using Result = Estimate<double>;

Result too_short(std::uint64_t tokens, std::uint64_t fewest) {
  return Result::missing(fmt::format("too few tokens ({}, under {})", tokens, fewest));
}

Result exponent_of(const std::function<Scaling()>& measure) {
  try {
    return measure().fit().part(&PowerLaw::slope);
  } catch (const Error&) {
    return Result::missing("nothing fluctuates: the text is constant or exactly regular");
  }
}

Result taylor(const Corpus& corpus, const LawOptions& /*options*/) {
  return exponent_of([&] { return measure_taylor(corpus, kTaylorWindow); });
}

Result ebeling(const Corpus& corpus, const LawOptions& /*options*/) {
  return exponent_of([&] { return measure_ebeling(corpus, {}); });
}

template <double Richness::* kMember>
Result richness(const Corpus& corpus, const LawOptions& /*options*/) {
  return {richness_of(Spectrum(corpus.census.counts())).*kMember, ""};
}

template <auto kMeasure>
Result of_corpus(const Corpus& corpus, const LawOptions& /*options*/) {
  return kMeasure(corpus);
}

Result mattr(const Corpus& corpus, const LawOptions& /*options*/) { return {moving_type_token_ratio(corpus), ""}; }

Result hdd(const Corpus& corpus, const LawOptions& /*options*/) {
  return {expected_types(corpus.census, kHddSample) / kHddSample, ""};
}

Result vocabulary(const Corpus& corpus, const LawOptions& options) {
  if (corpus.census.tokens() >= options.vocabulary_at)
    return {expected_types(corpus.census, options.vocabulary_at), ""};
  return Result::missing(too_short(corpus.census.tokens(), options.vocabulary_at).reason + "; lower --vocabulary-at");
}

Result tail_exponent(const Corpus& corpus, const LawOptions& /*options*/) {
  constexpr double kReliableTail = 50;
  const Spectrum spectrum(corpus.census.counts());
  Histogram counts{{}, {}, /*discrete=*/true};
  for (auto level = spectrum.levels().rbegin(); level != spectrum.levels().rend(); ++level) {
    counts.values.push_back(static_cast<double>(level->count));
    counts.counts.push_back(static_cast<double>(level->types));
  }
  const auto fit = fit_tail(counts, std::nullopt);
  if (!fit || fit->tail < kReliableTail) return Result::missing("the tail of the counts has under 50 words");
  return {fit->alpha, ""};
}

constexpr std::array kMeasures{
    Measure{.statistic = {.key = "taylor_exponent",
                          .label = "Taylor exponent",
                          .meaning = "How a word's fluctuation between windows of 5,620 tokens grows with its mean "
                                     "count. It is 0.5 in shuffled text, and higher where words cluster.",
                          .error_decay = 0.75},
            .fewest_tokens = 2 * kTaylorWindow,
            .needs_order = true,
            .measure = taylor},
    Measure{.statistic = {.key = "ebeling_exponent",
                          .label = "Ebeling exponent",
                          .meaning = "How the fluctuation of all words' counts grows with the length of the window. It "
                                     "is 1 in shuffled text.",
                          .error_decay = 0.25},
            .fewest_tokens = 1300,
            .needs_order = true,
            .measure = ebeling},
    Measure{.statistic = {.key = "entropy",
                          .label = "entropy",
                          .meaning = "The bits needed for a token, given only the words' frequencies."},
            .is_of_diversity = true,
            .measure = richness<&Richness::entropy>},
    Measure{.statistic = {.key = "entropy_rate",
                          .label = "entropy rate",
                          .meaning =
                              "The bits needed for a token, given all the text before it. Repeated phrases lower it."},
            .fewest_tokens = 1000,
            .needs_order = true,
            .is_of_diversity = true,
            .measure = of_corpus<entropy_rate>},
    Measure{.statistic = {.key = "mattr",
                          .label = "MATTR",
                          .meaning = "The mean share of different words in 100 successive tokens."},
            .fewest_tokens = kMattrWindow,
            .needs_order = true,
            .is_of_diversity = true,
            .measure = mattr},
    Measure{.statistic = {.key = "mtld",
                          .label = "MTLD",
                          .meaning =
                              "How many tokens go by, on average, before the share of different words falls to 0.72."},
            .fewest_tokens = 50,
            .needs_order = true,
            .is_of_diversity = true,
            .measure = of_corpus<textual_diversity>},
    Measure{.statistic = {.key = "hdd",
                          .label = "HD-D",
                          .meaning = "The mean share of different words among 42 tokens drawn at random."},
            .fewest_tokens = kHddSample,
            .is_of_diversity = true,
            .measure = hdd},
    Measure{.statistic = {.key = "vocabulary",
                          .label = "vocabulary at a common length",
                          .meaning = "The mean number of different words among a fixed number of tokens drawn at "
                                     "random, which the settings give."},
            .is_of_diversity = true,
            .measure = vocabulary},
    Measure{.statistic = {.key = "yule_k",
                          .label = "Yule's K",
                          .meaning = "The chance that two tokens drawn at random are the same word, times 10,000."},
            .is_of_diversity = true,
            .measure = richness<&Richness::yule_k>},
    Measure{.statistic = {.key = "hapax_share",
                          .label = "hapax share",
                          .meaning = "The share of the different words that occur only once.",
                          .error_decay = 0.35},
            .is_of_diversity = true,
            .measure = richness<&Richness::hapax_share>},
    Measure{
        .statistic =
            {.key = "tail_exponent",
             .label = "tail exponent α",
             .meaning = "The exponent of the power law that the commoner words' counts follow, by maximum likelihood.",
             .error_decay = 0},
        .fewest_tokens = 1000,
        .measure = tail_exponent},
    Measure{
        .statistic =
            {.key = "length_optimality",
             .label = "optimality of word lengths",
             .meaning =
                 "It is 1 if the commonest words are the shortest, and 0 if length has nothing to do with frequency."},
        .is_of_diversity = true,
        .measure = of_corpus<length_optimality>}};

}  // namespace

std::span<const Measure> measures() { return kMeasures; }

std::vector<const Measure*> parse_measures(std::string_view list) {
  std::vector<std::string_view> keys;
  for (const Measure& each : kMeasures) keys.push_back(each.statistic.key);
  std::vector<const Measure*> chosen;
  for (const std::string_view key : list == "all" ? keys : split(list, ',')) {
    const Measure* const named = &kMeasures.at(parse_choice(key, keys));
    if (!std::ranges::contains(chosen, named)) chosen.push_back(named);
  }
  return chosen;
}

void add_measures(const Corpus& corpus, const LawOptions& options, Summary& summary) {
  const std::uint64_t tokens = corpus.census.tokens();
  for (const Measure* each : options.measures) {
    const std::string key(each->statistic.key);
    if (each->needs_order && !corpus.has_order) {
      summary.set(key, Result::missing(kNoOrder));
    } else {
      summary.set(
          key, tokens < each->fewest_tokens ? too_short(tokens, each->fewest_tokens) : each->measure(corpus, options));
    }
    if (each->measure == vocabulary) summary.set("vocabulary_at", options.vocabulary_at);
  }
}

}  // namespace wordlaws
