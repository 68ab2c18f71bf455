#include "language/scores.h"

#include <numeric>

#include "core/parallel.h"
#include "core/parse.h"
#include "language/similarity.h"

namespace wordlaws {
namespace {

void summarise_accuracy(Summary& summary, const Language& language) {
  const auto set = [&](const std::string& key, const Averages& averages, const char* why) {
    summary.set(key, Estimate<double>{averages.accuracy, why});
  };
  const auto& all = language.utterances;
  const Averages train = averages_of(all, Part::kTrain, false), test = averages_of(all, Part::kTest, false);
  const bool is_divided = train.count > 0 && test.count > 0;
  const char* const unknown = "the dump does not say what was understood";
  const char* const why =
      is_divided ? "training and test meanings are never pooled; see train_accuracy and test_accuracy" : unknown;
  set("accuracy", is_divided ? Averages() : averages_of(all, Part::kAll, false), why);
  set("weighted_accuracy", is_divided ? Averages() : averages_of(all, Part::kAll, true), why);
  double matches = 0, values = 0;
  for (const Utterance& said : all) {
    if (said.guess.empty()) continue;
    const auto meaning = split(said.meaning, ','), guess = split(said.guess, ',');
    for (std::size_t i = 0; i < std::min(meaning.size(), guess.size()); ++i) matches += meaning[i] == guess[i] ? 1 : 0;
    values += static_cast<double>(meaning.size());
  }
  summary.set("attribute_accuracy",
              Estimate<double>{values > 0 && !is_divided ? std::optional(matches / values) : std::nullopt, why});
  for (const auto& [name, part] : {std::pair<std::string, Averages>{"train", train}, {"test", test}}) {
    if (part.count > 0 && language.has_split()) set(name + "_accuracy", part, unknown);
    if (part.log_prior) summary.set(name + "_log_prior", part.log_prior);
  }
}

void summarise_abbreviation(Summary& summary, const std::string& prefix, const Abbreviation& result,
                            bool has_meanings) {
  const auto weighted = [&](const std::vector<double>& lengths) {
    return lengths.empty()
               ? Estimate<double>::missing(result.optimal.empty() ? "the meanings outnumber the possible messages"
                                                                  : "there were no permutations")
               : Estimate<double>{result.weighted_mean(lengths), ""};
  };
  summary.set(prefix + "length_correlation", result.correlation);
  summary.set(prefix + "length_correlation_p", result.correlation_p.lower);
  summary.set(prefix + "weighted_length_p", result.length_p.lower);
  if (has_meanings) {
    summary.set(prefix + "length_correlation_anti_p", result.correlation_p.upper);
    summary.set(prefix + "weighted_length_anti_p", result.length_p.upper);
  }
  if (result.chance_correlation) {
    summary.set(prefix + "chance_length_correlation", *result.chance_correlation);
    summary.set(prefix + "chance_samples", result.chance_draws);
  }
  summary.set(prefix + "optimal_length", weighted(result.optimal));
  const double total = std::accumulate(result.optimal.begin(), result.optimal.end(), 0.0);
  summary.set(prefix + "optimal_mean_length",
              total > 0 ? Estimate<double>{total / static_cast<double>(result.optimal.size()), ""} : weighted({}));
  summary.set(prefix + "monkey_length", weighted(result.monkey));
  summary.set(prefix + "random_length", result.mean_length());
}

void summarise_structure(Summary& summary, Language language, const ScoreOptions& options) {
  const bool is_divided = language.has_split() && averages_of(language.utterances, Part::kTrain, false).count > 0;
  const Part part = options.dump.part.value_or(is_divided ? Part::kTrain : Part::kAll);
  if (part == Part::kTrain) std::erase_if(language.utterances, [](const Utterance& said) { return said.is_test; });
  const TopsimOptions& topsim = options.topsim;
  const MeaningDistance distance = meaning_distance_for(language, topsim.meaning_distance);
  const bool are_real = distance != MeaningDistance::kHamming && has_real_meanings(language);
  const auto [attributes, why] =
      are_real ? Estimate<std::vector<Variable>>::missing("the meanings are real numbers, not attributes")
               : attributes_of(language);
  const auto none = Estimate<double>::missing(why);
  if (distance == MeaningDistance::kHamming) {
    summary.set("topsim", attributes ? topographic_similarity(language, *attributes, topsim) : none);
  } else {
    summary.set("topsim", vector_similarity(language, distance, topsim));
  }
  summary.set("posdis", attributes ? positional_disentanglement(language, *attributes) : none);
  summary.set("bosdis", attributes ? bag_disentanglement(language, *attributes) : none);
  summary.set("topsim_split", std::string(kParts.at(static_cast<std::size_t>(part))));
  summary.set("meaning_distance", std::string(kMeaningDistances.at(static_cast<std::size_t>(distance))));
  if (topsim.rows > 0) summary.set("topsim_rows", std::min<std::uint64_t>(topsim.rows, language.utterances.size()));
}

}  // namespace

ScoredLanguage::ScoredLanguage(const Dump& dump, const ScoreOptions& options)
    : of_all(dump.language, options.abbreviation, /*only_right=*/false),
      of_correct(dump.language, options.abbreviation, /*only_right=*/true) {
  const Language& language = dump.language;
  const auto& all = language.utterances;
  const auto [shortest, longest] = std::minmax_element(
      all.begin(), all.end(), [](const auto& a, const auto& b) { return a.message.size() < b.message.size(); });
  summary.set("messages", all.size());
  summary.set("distinct", count_distinct_messages(language));
  summary.set("mean_length", averages_of(all, Part::kAll, false).length);
  summary.set("weighted_length", averages_of(all, Part::kAll, true).length);
  summary.set("shortest", shortest->message.size());
  summary.set("longest", longest->message.size());
  summarise_accuracy(summary, language);
  summary.set("message_entropy", message_entropy(language));
  summary.set("symbol_entropy", symbol_entropy(language));
  summary.set("mutual_information", mutual_information(language));
  summarise_structure(summary, language, options);
  if (options.against) summary.set("similarity", similarity_of(language, *options.against));

  summarise_abbreviation(summary, "", of_all, language.has_meanings());
  if (!of_correct.weights.empty()) {
    summary.set("right_meanings", of_correct.weights.size());
    summary.set("right_weighted_length", of_correct.weighted_mean(of_correct.lengths));
    summarise_abbreviation(summary, "right_", of_correct, language.has_meanings());
  }
  summary.set("format", dump.format);
  summary.set("dump", dump.number);
  summary.set("eos", language.eos ? Json(static_cast<std::uint64_t>(*language.eos)) : "none");
  summary.set("weights", dump.weighting);
  summary.set("alphabet", static_cast<std::uint64_t>(of_all.alphabet));
  summary.set("max_length", static_cast<std::uint64_t>(of_all.max_length));
  summary.set("distance", std::string(kDistances.at(static_cast<std::size_t>(options.topsim.distance))));
  summary.set("permutations", options.abbreviation.permutations);
  summary.set("seed", options.abbreviation.seed);
}

std::span<const LanguageStatistic> language_statistics() {
  using enum LanguageStatistic::Kind;
  static constexpr auto kAll = std::to_array<LanguageStatistic>({{"messages", kOfAnyRun},
                                                                 {"distinct", kOfAnyRun},
                                                                 {"mean_length", kOfAnyRun},
                                                                 {"weighted_length", kOfAnyRun},
                                                                 {"accuracy", kOfAnyRun},
                                                                 {"weighted_accuracy", kOfAnyRun},
                                                                 {"train_accuracy", kOfAnyRun},
                                                                 {"test_accuracy", kOfAnyRun},
                                                                 {"train_log_prior", kOfAnyRun},
                                                                 {"test_log_prior", kOfAnyRun},
                                                                 {"message_entropy", kOfAnyRun},
                                                                 {"symbol_entropy", kOfAnyRun},
                                                                 {"mutual_information", kOfAnyRun},
                                                                 {"topsim", kOfLearntRun},
                                                                 {"posdis", kOfLearntRun},
                                                                 {"bosdis", kOfLearntRun},
                                                                 {"length_correlation", kOfLearntRun},
                                                                 {"length_correlation_p", kPValue},
                                                                 {"optimal_length", kOfAnyRun},
                                                                 {"right_weighted_length", kOfAnyRun},
                                                                 {"right_length_correlation", kOfLearntRun},
                                                                 {"weighted_length_p", kPValue},
                                                                 {"length_correlation_anti_p", kPValue},
                                                                 {"weighted_length_anti_p", kPValue},
                                                                 {"chance_length_correlation", kOfLearntRun},
                                                                 {"similarity", kOfAnyRun}});
  return kAll;
}

// One dump's own work is shared among the threads only where there are too few dumps to share.
std::vector<Summary> score_dumps(const std::vector<Dump>& dumps, const ScoreOptions& options) {
  std::vector<Summary> scores(dumps.size());
  if (dumps.empty()) return scores;
  parallel_ranges(dumps.size(), dumps.size() < 2 * thread_count() ? dumps.size() : 1,
                  [&](std::size_t begin, std::size_t end) {
                    for (std::size_t i = begin; i < end; ++i) scores[i] = ScoredLanguage(dumps[i], options).summary;
                  });
  return scores;
}

}  // namespace wordlaws
