#include "report/language_report.h"

#include <fmt/core.h>

#include <memory>
#include <numeric>

#include "core/parallel.h"
#include "core/parse.h"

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

void summarise_abbreviation(Summary& summary, const std::string& prefix, const Abbreviation& result) {
  const auto weighted = [&](const std::vector<double>& lengths) {
    return lengths.empty() ? Estimate<double>::missing("the meanings outnumber the possible messages")
                           : Estimate<double>{result.weighted_mean(lengths), ""};
  };
  summary.set(prefix + "length_correlation", result.correlation);
  summary.set(prefix + "length_correlation_p", result.correlation_p);
  summary.set(prefix + "weighted_length_p", result.length_p);
  summary.set(prefix + "optimal_length", weighted(result.optimal));
  const double total = std::accumulate(result.optimal.begin(), result.optimal.end(), 0.0);
  summary.set(prefix + "optimal_mean_length",
              total > 0 ? Estimate<double>{total / static_cast<double>(result.optimal.size()), ""} : weighted({}));
  summary.set(prefix + "monkey_length", weighted(result.monkey));
  summary.set(prefix + "random_length", result.mean_length());
}

// Each curve is averaged over runs of ranks that are equally wide on the logarithmic axis.
Panel length_panel(const std::string& title, const Abbreviation& result) {
  Panel panel{title, {"rank by frequency", true}, {"length"}, Panel::kTopLeft};
  const auto add = [&](Series series, const std::vector<double>& lengths) {
    for (std::size_t begin = 0, end = 0; begin < lengths.size(); begin = end) {
      end = std::min(lengths.size(), begin + 1 + begin / 12);
      // Among equal weights the order means nothing.
      while (end < lengths.size() && result.weights[end] == result.weights[end - 1]) ++end;
      series.add(static_cast<double>(begin + 1 + end) / 2,
                 std::accumulate(lengths.data() + begin, lengths.data() + end, 0.0) / static_cast<double>(end - begin));
    }
    if (series.x.size() == 1) series.style = Series::kPoints;
    panel.series.push_back(std::move(series));
  };
  add({Series::kPoints, "language", 0}, result.lengths);
  add({Series::kLine, "optimal code", 1}, result.optimal);
  add({Series::kLine, "monkey typing", 2}, result.monkey);
  add({Series::kLine, "random assignment", 7}, std::vector<double>(result.lengths.size(), result.mean_length()));
  return panel;
}

void summarise_structure(Summary& summary, const Language& language, const TopsimOptions& topsim) {
  const auto [attributes, why] = attributes_of(language);
  const auto none = Estimate<double>::missing(why);
  summary.set("topsim", attributes ? topographic_similarity(language, *attributes, topsim) : none);
  summary.set("posdis", attributes ? positional_disentanglement(language, *attributes) : none);
  summary.set("bosdis", attributes ? bag_disentanglement(language, *attributes) : none);
}

}  // namespace

ScoredLanguage::ScoredLanguage(const Dump& dump, const ScoreOptions& options) {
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
  summarise_structure(summary, language, options.topsim);

  const Abbreviation whole(language, options.abbreviation, /*only_right=*/false);
  summarise_abbreviation(summary, "", whole);
  figure.panels.push_back(length_panel("All meanings", whole));
  if (const Abbreviation right(language, options.abbreviation, /*only_right=*/true); !right.weights.empty()) {
    summary.set("right_meanings", right.weights.size());
    summary.set("right_weighted_length", right.weighted_mean(right.lengths));
    summarise_abbreviation(summary, "right_", right);
    figure.panels.push_back(length_panel("Meanings guessed right", right));
  }
  summary.set("format", dump.format);
  summary.set("dump", dump.number);
  summary.set("eos", language.eos ? Json(static_cast<std::uint64_t>(*language.eos)) : "none");
  summary.set("weights", dump.weighting);
  summary.set("alphabet", static_cast<std::uint64_t>(whole.alphabet));
  summary.set("max_length", static_cast<std::uint64_t>(whole.max_length));
  summary.set("distance", std::string(kDistances.at(static_cast<std::size_t>(options.topsim.distance))));
  if (options.topsim.rows > 0) summary.set("topsim_rows", std::min<std::uint64_t>(options.topsim.rows, all.size()));
  summary.set("permutations", options.abbreviation.permutations);
  summary.set("seed", options.abbreviation.seed);
}

const std::vector<std::string>& language_figures() {
  static const std::vector<std::string> keys{"messages",
                                             "distinct",
                                             "mean_length",
                                             "weighted_length",
                                             "accuracy",
                                             "weighted_accuracy",
                                             "train_accuracy",
                                             "test_accuracy",
                                             "train_log_prior",
                                             "test_log_prior",
                                             "message_entropy",
                                             "symbol_entropy",
                                             "mutual_information",
                                             "topsim",
                                             "posdis",
                                             "bosdis",
                                             "length_correlation",
                                             "length_correlation_p",
                                             "optimal_length",
                                             "right_weighted_length",
                                             "right_length_correlation"};
  return keys;
}

Report language_report(const std::string& path, const ScoreOptions& options) {
  const auto scored = std::make_shared<ScoredLanguage>(read_dump(path, options.dump), options);
  scored->summary.set("file", path);
  return {[scored] { return summary_table({scored->summary}, language_figures(), {"file"}); },
          [scored] { return scored->summary; }, [scored] { return scored->figure; }};
}

Report dump_series_report(const std::vector<std::string>& paths, const ScoreOptions& options) {
  std::vector<Summary> rows;
  std::vector<Panel> panels{{"", {"dump"}, {"accuracy"}, Panel::kBottomRight},
                            {"", {"dump"}, {"weighted length"}},
                            {"", {"dump"}, {"message entropy, bits"}, Panel::kBottomRight}};
  for (const std::string& path : paths) {
    const std::vector<Dump> dumps = read_every_dump(path, options.dump);
    for (Panel& panel : panels)
      panel.series.emplace_back(dumps.size() > 1 ? Series::kLine : Series::kPoints, paths.size() > 1 ? path : "",
                                panel.series.size());
    // One dump's own work is shared among the threads only where there are too few dumps to share.
    std::vector<Summary> scores(dumps.size());
    parallel_ranges(dumps.size(), dumps.size() < 2 * thread_count() ? dumps.size() : 1,
                    [&](std::size_t i, std::size_t end) {
                      for (; i < end; ++i) scores[i] = ScoredLanguage(dumps[i], options).summary;
                    });
    for (const Dump& dump : dumps) {
      Summary& row = rows.emplace_back(std::move(scores[&dump - dumps.data()]));
      row.set("file", path);
      const std::array keys{row.get("accuracy").is_null() ? "test_accuracy" : "accuracy", "weighted_length",
                            "message_entropy"};
      if (!row.get("test_accuracy").is_null()) panels[0].y.label = "test accuracy";
      for (std::size_t i = 0; i < keys.size(); ++i) {
        if (const Json value = row.get(keys[i]); !value.is_null())
          panels[i].series.back().add(static_cast<double>(dump.number), value.real());
      }
    }
  }
  return {[rows] {
            return summary_table(rows, language_figures(), {"dump", "file"});
          },
          [rows] { return summary_of_rows("dumps", rows); }, [panels] { return Figure{panels}; }};
}

}  // namespace wordlaws
