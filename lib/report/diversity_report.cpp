#include "report/diversity_report.h"

#include <fmt/format.h>

#include "laws/burstiness.h"
#include "laws/measures.h"
#include "report/columns.h"
#include "stats/spread.h"

namespace wordlaws {
namespace {

struct BurstyWords {
  Corpus corpus;
  std::vector<WordBurstiness> rows;
};

Summary summarise_words(const BurstyWords& words, std::uint64_t min_count) {
  Spread burstiness, shapes, dispersions;
  for (const WordBurstiness& row : words.rows) {
    burstiness.values.push_back(row.burstiness);
    if (row.weibull_shape) shapes.values.push_back(*row.weibull_shape);
    if (row.dispersion) dispersions.values.push_back(*row.dispersion);
  }
  const auto median = [](const Spread& spread, const char* why) {
    return Estimate<double>{spread.values.empty() ? std::nullopt : std::optional(spread.quantile(0.5)), why};
  };
  Summary summary = size_summary(words.corpus.census);
  summary.set("documents", words.corpus.documents().size());
  summary.set("words", words.rows.size());
  summary.set("median_burstiness", median(burstiness, ""));
  summary.set("median_weibull_shape", median(shapes, "every word's gaps are all equal"));
  summary.set("median_dp", median(dispersions, "there is one document; see --documents"));
  summary.set("min_count", min_count);
  return summary;
}

Figure draw_words(const BurstyWords& words) {
  constexpr std::size_t kNamed = 8;
  Panel panel{"Burstiness", {"count", true}, {"burstiness"}};
  std::vector<WordBurstiness> rows = words.rows;
  std::stable_sort(rows.begin(), rows.end(), [](const auto& a, const auto& b) { return a.burstiness > b.burstiness; });
  Series points(Series::kPoints, ""), random(Series::kGuide, "random gaps");
  for (const WordBurstiness& row : rows) {
    points.add(static_cast<double>(words.corpus.census.counts()[row.word]), row.burstiness);
    if (points.names.size() < kNamed) points.names.push_back(words.corpus.token_name(row.word));
  }
  const auto [least, most] = std::minmax_element(points.x.begin(), points.x.end());
  for (const double count : {*least, *most}) random.add(count, 0);
  panel.series = {points, random};
  return {{panel}};
}

}  // namespace

Report diversity_report(const Corpus& corpus, LawOptions options) {
  std::vector<std::string> columns = column_names(kGrowthColumns);
  for (const Measure& measure : measures()) {
    if (!measure.is_of_diversity) continue;
    options.measures.push_back(&measure);
    columns.emplace_back(measure.statistic.key);
  }
  Summary summary = size_summary(corpus.census);
  add_measures(corpus, options, summary);
  return row_report(summary, columns, {});
}

Report burstiness_report(Corpus corpus, std::uint64_t min_count) {
  std::vector<WordBurstiness> rows = measure_burstiness(corpus, min_count);
  if (rows.empty()) throw Error(fmt::format("{}: no word occurs {} times; lower --min-count", corpus.name, min_count));
  const auto words = std::make_shared<const BurstyWords>(BurstyWords{std::move(corpus), std::move(rows)});
  const auto write_row = [words](std::size_t i, RowWriter& out) {
    const WordBurstiness& row = words->rows[i];
    out.count(words->corpus.census.counts()[row.word])
        .cell(row.burstiness)
        .cell(row.weibull_shape)
        .cell(row.dispersion);
    out.text(words->corpus.vocabulary->token(row.word));
  };
  return {.table = [=] { return Table{column_names(kBurstinessColumns), words->rows.size(), write_row}; },
          .summary = [=] { return summarise_words(*words, min_count); },
          .figure = [=] { return draw_words(*words); }};
}

}  // namespace wordlaws
