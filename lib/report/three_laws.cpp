#include "report/three_laws.h"

#include "laws/stability.h"
#include "report/correlation_report.h"
#include "report/frequency_report.h"
#include "report/interval_report.h"
#include "report/panels.h"

namespace wordlaws {

ThreeLaws::ThreeLaws(const TokenNames& names, const Census& census, std::span<const std::uint64_t> file_starts,
                     const LawOptions& options)
    : spectrum(census.counts()),
      growth(census.growth()),
      zipf(fit_zipf(spectrum, options.zipf_fit)),
      heaps(fit_heaps(growth, options.heaps_fit)),
      summary(size_summary(census)) {
  const RareWords rare = choose_rare_words(names, census, options.rare);
  const Buffer<double> intervals = interval_series(census.sequence(), rare);
  correlation = rare.intervals() > 0 ? measure_correlation(intervals, options.acf)
                                     : Estimate<Correlation>::missing(why_no_intervals(census, options.rare));
  std::optional<JoiningEffect> joining;
  const bool is_joined = std::any_of(file_starts.begin(), file_starts.end(),
                                     [&](std::uint64_t start) { return start > 0 && start < census.tokens(); });
  if (auto& found = correlation.value; found && is_joined && (options.thorough || found->long_range.value == true)) {
    joining = joining_effect(census, file_starts, rare, *found, options.rare.seed);
    if (joining->explains_all && found->long_range.value == true) {
      found->long_range = Estimate<bool>::missing(
          "joining the files explains the correlation: it is as strong with each file shuffled");
    }
  }
  summarise_zipf(summary, zipf);
  summarise_heaps(summary, heaps);
  summarise_rare_words(summary, census, rare, options.rare);
  summarise_correlation(summary, correlation);
  if (!options.thorough) return;
  summarise_stability(summary, intervals, correlation);
  const auto [seeds, why] = correlation.value ? decay_over_seeds(names, census, options.rare, *correlation.value)
                                              : Estimate<Interval>::missing(correlation.reason);
  summary.set("gamma_over_seeds", seeds ? Json(Json::Array{seeds->low, seeds->high}) : Json());
  if (!seeds) summary.remark("gamma_over_seeds", why);
  if (joining) summary.set("acf_1_shuffled_within", joining->acf_1);
}

Figure ThreeLaws::figure() const {
  return {{zipf_panel(spectrum, zipf), heaps_panel(growth, heaps), correlation_panel(correlation)}};
}

const std::vector<std::string>& law_columns() {
  static const std::vector<std::string> columns{"tokens", "types", "zipf_exponent", "heaps_exponent",   "intervals",
                                                "acf_1",  "acf_p", "gamma",         "nonpositive_lags", "long_range"};
  return columns;
}

}  // namespace wordlaws
