#include "laws/long_range.h"

#include "laws/stability.h"

namespace wordlaws {
namespace {

constexpr CurveStyle kCorrelationStyle{.title = "Long-range correlation",
                                       .x_label = "lag s",
                                       .y_label = "autocorrelation C(s)",
                                       .symbol = "γ",
                                       .sign = -1,
                                       .density = 1000,
                                       .noisy_name = "C(s)",
                                       .absence = "no autocorrelation to show"};

// A correlation that the joining of documents explains does not count.
Curve measure_long_range(const Corpus& corpus, const LawOptions& options, Summary& summary) {
  const RareWords rare = choose_rare_words(corpus, options.rare);
  const Buffer<double> intervals = interval_series(corpus, rare);
  Estimate<Correlation> correlation =
      rare.intervals() > 0 ? measure_correlation(intervals, options.acf)
                           : Estimate<Correlation>::missing(why_no_intervals(corpus.census, options.rare));
  std::optional<JoiningEffect> joining;
  if (auto& found = correlation.value;
      found && corpus.is_joined() && (options.thorough || found->long_range.value == true)) {
    joining = joining_effect(corpus, rare, *found, options.rare.seed);
    if (joining->explains_all && found->long_range.value == true) {
      found->long_range = Estimate<bool>::missing(
          "joining the files explains the correlation: it is as strong with each file shuffled");
    }
  }
  summarise_rare_words(summary, corpus.census, rare, options.rare);
  summarise_correlation(summary, correlation);
  if (options.thorough) {
    summarise_stability(summary, intervals, correlation);
    summary.set("gamma_over_seeds", correlation.value ? decay_over_seeds(corpus, options.rare, *correlation.value)
                                                      : Estimate<Interval>::missing(correlation.reason));
    if (joining) summary.set("acf_1_shuffled_within", joining->acf_1);
  }
  return correlation_curve(std::move(correlation));
}

}  // namespace

void summarise_rare_words(Summary& summary, const Census& census, const RareWords& rare, const RareOptions& options) {
  summary.set("intervals", rare.intervals());
  summary.set("rare_types", rare.types);
  summary.set("rare_share", static_cast<double>(rare.tokens) / static_cast<double>(census.tokens()));
  summary.set("fraction", options.fraction.value());
  summary.set("seed", options.seed);
}

void summarise_correlation(Summary& summary, const Estimate<Correlation>& correlation) {
  if (!correlation.value) {
    for (const char* key : {"acf_1", "acf_p", "gamma", "nonpositive_lags", "long_range"}) {
      summary.set(key, Estimate<double>::missing(correlation.reason));
    }
    for (const char* key : {"gamma_fit", "gamma_r2", "acf_fit", "max_lag"}) summary.set(key, Json());
    return;
  }
  const Correlation& result = *correlation.value;
  summary.set("acf_1", result.acf[0]);
  summary.set("acf_p", result.p);
  summary.set_fit("gamma", "gamma", result.decay, -1);
  summary.set("nonpositive_lags", result.nonpositive_lags);
  summary.set("long_range", result.long_range);
  summary.set("acf_fit", Json::Array{result.fit_from, result.fit_to});
  summary.set("max_lag", result.acf.size());
}

void summarise_stability(Summary& summary, std::span<const double> series, const Estimate<Correlation>& correlation) {
  summary.set("acf_1_second_half", second_half_correlation(series));
  summary.set("gamma_interval", correlation.value ? decay_interval(series, *correlation.value)
                                                  : Estimate<Interval>::missing(correlation.reason));
}

Curve correlation_curve(Estimate<Correlation> correlation) {
  if (!correlation.value) return {&kCorrelationStyle};
  Correlation& found = *correlation.value;
  const std::uint64_t last = found.acf.size();
  return {&kCorrelationStyle, last, found.decay,
          [acf = std::move(found.acf)](std::uint64_t lag) {
            return lag <= acf.size() ? std::optional(acf[lag - 1]) : std::nullopt;
          },
          Interval{static_cast<double>(found.fit_from), static_cast<double>(found.fit_to)}};
}

const Law& long_range_law() {
  static const Law law{.statistics = {{.key = "intervals"},
                                      {.key = "acf_1", .label = "C(1)", .is_compared = true},
                                      {.key = "acf_p"},
                                      {.key = "gamma", .label = "γ", .is_compared = true, .is_headline = true},
                                      {.key = "nonpositive_lags", .is_compared = true},
                                      {.key = "long_range", .is_headline = true}},
                       .key_stems = {"acf", "gamma"},
                       .other_keys = {"seed", "fraction", "max_lag", "rare_types", "rare_share"},
                       .style = &kCorrelationStyle,
                       .measure = measure_long_range};
  return law;
}

}  // namespace wordlaws
