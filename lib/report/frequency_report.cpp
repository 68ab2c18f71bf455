#include "report/frequency_report.h"

#include <memory>

#include "laws/ranking.h"
#include "report/panels.h"

namespace wordlaws {

Summary size_summary(const Census& census) {
  Summary summary;
  summary.set("tokens", census.tokens());
  summary.set("types", census.types());
  return summary;
}

void summarise_zipf(Summary& summary, const Estimate<PowerLaw>& fit) {
  summary.set_fit("zipf_exponent", "zipf", fit, -1);
}
void summarise_heaps(Summary& summary, const Estimate<PowerLaw>& fit) {
  summary.set_fit("heaps_exponent", "heaps", fit, 1);
}

Report zipf_report(const CountedText& text, const Range& fit, std::uint64_t min_count) {
  const auto counts = text.census.counts();
  return {
      [=, &text] {
        const auto ranked = std::make_shared<Buffer<TypeId>>(rank_types(text.vocabulary, counts, min_count));
        return Table{{"rank", "count", "token"}, ranked->size(), [=, &text](std::size_t row, RowWriter& out) {
                       const TypeId id = (*ranked)[row], soon = (*ranked)[std::min(row + 16, ranked->size() - 1)];
                       text.vocabulary.prefetch(soon);
                       __builtin_prefetch(&counts[soon]);
                       out.count(row + 1).count(counts[id]).text(text.vocabulary.token(id));
                     }};
      },
      [=, &text] {
        Summary summary = size_summary(text.census);
        const Spectrum spectrum(counts);
        summarise_zipf(summary, fit_zipf(spectrum, fit));
        const Richness richness = richness_of(spectrum);
        summary.set("hapax_share", richness.hapax_share);
        summary.set("entropy", richness.entropy);
        summary.set("yule_k", richness.yule_k);
        const auto [law, why] = fit_mandelbrot(spectrum, fit);
        summary.set("mandelbrot_exponent", Estimate<double>{law ? std::optional(-law->line.slope) : std::nullopt, why});
        summary.set("mandelbrot_shift", law ? Json(law->shift) : Json());
        summary.set("mandelbrot_r2", law ? Json(law->line.r2) : Json());
        return summary;
      },
      [=] {
        const Spectrum spectrum(counts);
        return Figure{{zipf_panel(spectrum, fit_zipf(spectrum, fit))}};
      }};
}

Report spectrum_report(const CountedText& text, const Range& fit) {
  std::vector<Spectrum::Level> levels = Spectrum(text.census.counts()).levels();
  std::reverse(levels.begin(), levels.end());
  Panel panel{"Frequency spectrum", {"count", true}, {"types", true}};
  Series& points = panel.series.emplace_back(Series::kPoints, "");
  for (const auto& level : levels) points.add(static_cast<double>(level.count), static_cast<double>(level.types));
  return {[=] {
            return Table{{"count", "types"}, levels.size(), [=](std::size_t row, RowWriter& out) {
                           out.count(levels[row].count).count(levels[row].types);
                         }};
          },
          zipf_report(text, fit, 1).summary, [=] { return Figure{{panel}}; }};
}

Report heaps_report(const CountedText& text, const Range& fit) {
  const std::vector<GrowthPoint> growth = text.census.growth();
  return {[=] {
            return Table{{"tokens", "types"}, growth.size(), [=](std::size_t row, RowWriter& out) {
                           out.count(growth[row].tokens).count(growth[row].types);
                         }};
          },
          [=, &text] {
            Summary summary = size_summary(text.census);
            summarise_heaps(summary, fit_heaps(growth, fit));
            return summary;
          },
          [=] { return Figure{{heaps_panel(growth, fit_heaps(growth, fit))}}; }};
}

}  // namespace wordlaws
