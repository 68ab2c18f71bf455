#include "report/three_laws.h"

#include <fmt/format.h>

#include "report/correlation_report.h"
#include "report/frequency_report.h"
#include "report/interval_report.h"
#include "report/panels.h"
#include "text/icu_splitter.h"

namespace wordlaws {

ThreeLaws::ThreeLaws(const Vocabulary& vocabulary, const Census& census, const LawOptions& options)
    : spectrum(census.counts()),
      growth(census.growth()),
      zipf(fit_zipf(spectrum, options.zipf_fit)),
      heaps(fit_heaps(growth, options.heaps_fit)),
      summary(size_summary(census)) {
  const RareWords rare = choose_rare_words(vocabulary, census, options.rare);
  correlation = rare.intervals() > 0 ? measure_correlation(interval_series(census.sequence(), rare), options.acf)
                                     : Estimate<Correlation>::missing(why_no_intervals(census, options.rare));
  summarise_zipf(summary, zipf);
  summarise_heaps(summary, heaps);
  summarise_rare_words(summary, census, rare, options.rare);
  summarise_correlation(summary, correlation);
}

void publish_laws(const CorpusOptions& corpus_options, const LawOptions& options, const OutputOptions& output) {
  Corpus corpus(corpus_options);
  const CountedText text(corpus.input(), Census::kSequence);
  corpus.finish();
  ThreeLaws laws(text.vocabulary, text.census, options);
  Summary& summary = laws.summary;
  summary.set("format", corpus.formats());
  summary.set("icu_version", icu_version());
  summary.set("file", fmt::format("{}", fmt::join(corpus.input().paths, ", ")));
  if (!output.summary) summary.tell_notes();
  const std::vector<std::string> columns{"tokens", "types", "zipf_exponent",    "heaps_exponent", "intervals", "acf_1",
                                         "acf_p",  "gamma", "nonpositive_lags", "long_range",     "file"};
  const auto write_row = [&](std::size_t, RowWriter& out) {
    for (const std::string& column : columns) out.cell(summary.get(column));
  };
  publish({[&] {
             return Table{columns, 1, write_row};
           },
           [&] { return summary; },
           [&] {
             return Figure{{zipf_panel(laws.spectrum, laws.zipf), heaps_panel(laws.growth, laws.heaps),
                            correlation_panel(laws.correlation)}};
           }},
          output);
}

}  // namespace wordlaws
