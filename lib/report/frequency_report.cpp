#include "report/frequency_report.h"

#include "corpus/ranking.h"
#include "laws/heaps.h"
#include "laws/zipf.h"
#include "report/columns.h"
#include "report/panels.h"

namespace wordlaws {
namespace {

Table rank_table(const std::shared_ptr<const Corpus>& corpus, std::uint64_t min_count) {
  const auto counts = corpus->census.counts();
  const auto ranked = std::make_shared<const Buffer<TypeId>>(rank_types(*corpus->vocabulary, counts, min_count));
  std::vector<std::string> columns = column_names(kCountColumns);
  if (min_count > 1) columns.emplace_back(kCutColumn);
  return {columns, ranked->size(), [=](std::size_t row, RowWriter& out) {
            const TypeId id = (*ranked)[row], soon = (*ranked)[std::min(row + 16, ranked->size() - 1)];
            corpus->vocabulary->prefetch(soon);
            __builtin_prefetch(&counts[soon]);
            out.count(row + 1).count(counts[id]).text(corpus->vocabulary->token(id));
            if (min_count > 1) out.count(min_count);
          }};
}

}  // namespace

Report zipf_report(Corpus corpus, const LawOptions& options, std::uint64_t min_count) {
  const auto kept = std::make_shared<const Corpus>(std::move(corpus));
  const auto summary = [=] {
    Summary result = size_summary(kept->census);
    LawOptions with_checks = options;
    with_checks.depth = Depth::kChecks;
    measure_zipf(*kept, with_checks, result);
    measure_richness(*kept, options, result);
    return result;
  };
  const auto figure = [=] {
    Summary unused;
    return curves_figure({measure_zipf(*kept, options, unused)});
  };
  return {.table = [=] { return rank_table(kept, min_count); }, .summary = summary, .figure = figure};
}

Report spectrum_report(Corpus corpus, const LawOptions& options) {
  std::vector<Spectrum::Level> levels = Spectrum(corpus.census.counts()).levels();
  std::reverse(levels.begin(), levels.end());
  Panel panel{"Frequency spectrum", {"count", true}, {"types", true}};
  Series& points = panel.series.emplace_back(Series::kPoints, "");
  for (const auto& level : levels) points.add(static_cast<double>(level.count), static_cast<double>(level.types));
  const auto write_row = [=](std::size_t row, RowWriter& out) {
    out.count(levels[row].count).count(levels[row].types);
  };
  return {.table = [=] { return Table{column_names(kSpectrumColumns), levels.size(), write_row}; },
          .summary = zipf_report(std::move(corpus), options, 1).summary,
          .figure = [=] { return Figure{{panel}}; }};
}

Report heaps_report(const Corpus& corpus, const LawOptions& options) {
  const std::vector<GrowthPoint> growth = corpus.census.growth();
  Summary summary = size_summary(corpus.census);
  const Curve curve = measure_heaps(corpus, options, summary);
  const auto write_row = [=](std::size_t row, RowWriter& out) {
    out.count(growth[row].tokens).count(growth[row].types);
  };
  return {.table = [=] { return Table{column_names(kGrowthColumns), growth.size(), write_row}; },
          .summary = [=] { return summary; },
          .figure = [=] { return curves_figure({curve}); }};
}

}  // namespace wordlaws
