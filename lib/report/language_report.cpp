#include "report/language_report.h"

#include <numeric>

#include "runs/run_dumps.h"

namespace wordlaws {
namespace {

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

std::vector<std::string> statistics_and(std::initializer_list<std::string> labels) {
  std::vector<std::string> columns;
  for (const LanguageStatistic& statistic : language_statistics()) columns.emplace_back(statistic.key);
  columns.insert(columns.end(), labels);
  return columns;
}

}  // namespace

Report language_report(const std::string& path, const ScoreOptions& options) {
  ScoredLanguage scored(read_dump(path, options.dump), options);
  scored.summary.set("file", path);
  Figure figure{{length_panel("All meanings", scored.of_all)}};
  if (!scored.of_correct.weights.empty())
    figure.panels.push_back(length_panel("Meanings guessed right", scored.of_correct));
  return row_report(scored.summary, statistics_and({"file"}), figure);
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
    std::vector<Summary> scores = score_dumps(dumps, options);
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
  if (rows.empty()) throw Error("no run has a language yet");
  return {.table = [rows] { return summary_table(rows, statistics_and({"dump", "file"})); },
          .summary = [rows] { return summary_of_rows("dumps", rows); },
          .figure = [panels] { return Figure{panels}; }};
}

}  // namespace wordlaws
