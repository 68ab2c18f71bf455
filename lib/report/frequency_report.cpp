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
  return {[=, &text] {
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
            summarise_zipf(summary, fit_zipf(Spectrum(counts), fit));
            return summary;
          },
          [=] {
            const Spectrum spectrum(counts);
            return Figure{{zipf_panel(spectrum, fit_zipf(spectrum, fit))}};
          }};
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
