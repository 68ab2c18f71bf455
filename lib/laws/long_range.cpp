#include "laws/long_range.h"

#include <fmt/format.h>

#include "laws/joining.h"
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

// A correlation that the joining of files or documents explains does not count. Returns C(1) with each file shuffled,
// if that was measured.
std::optional<double> discount_joining(MemoryVerdict& verdict, const Corpus& corpus, const RareWords& rare,
                                       const Correlation& correlation, const LawOptions& options) {
  const auto discount = [&](std::string_view part) {
    const std::string why =
        fmt::format("joining the {0}s explains the correlation: it is as strong with each {0} shuffled", part);
    verdict = {Estimate<bool>::missing(why), kJoining};
  };
  const std::uint64_t seed = options.rare.seed;
  std::optional<double> acf_1;
  if (corpus.is_joined() && (options.depth == Depth::kChecks || is_correlated(correlation))) {
    const JoiningEffect files = joining_effect(corpus, corpus.file_starts, rare, correlation, seed);
    if (files.explains_all && is_correlated(correlation)) discount("file");
    acf_1 = files.acf_1;
  }
  // Shuffling within short documents keeps a book's memory, so their order must not matter either.
  const bool is_open = verdict.long_range.value != false && verdict.cause != kJoining && is_correlated(correlation);
  if (is_open && corpus.document_starts.size() > corpus.file_starts.size() && survives_reordering(corpus, rare, seed) &&
      joining_effect(corpus, corpus.document_starts, rare, correlation, seed).explains_all)
    discount("document");
  return acf_1;
}

Curve measure_long_range(const Corpus& corpus, const LawOptions& options, Summary& summary) {
  const RareWords rare = choose_rare_words(corpus, options.rare);
  SeriesStudy study{.correlation = Estimate<Correlation>::missing(why_no_intervals(corpus.census, options.rare))};
  if (rare.intervals() > 0) study = study_series(interval_series(corpus, rare), options.acf, options.depth);
  const std::optional<Correlation>& correlation = study.correlation.value;
  std::optional<double> acf_1_shuffled;
  if (correlation && options.depth != Depth::kStatistics)
    acf_1_shuffled = discount_joining(study.verdict, corpus, rare, *correlation, options);
  summarise_rare_words(summary, corpus.census, rare, options.rare);
  summarise_series(summary, study, corpus.census.tokens());
  if (options.depth == Depth::kChecks && correlation) {
    summary.set("gamma_over_seeds", decay_over_seeds(corpus, options.rare, *correlation));
    if (acf_1_shuffled) summary.set("acf_1_shuffled_within", *acf_1_shuffled);
  }
  return correlation_curve(std::move(study.correlation));
}

}  // namespace

void summarise_rare_words(Summary& summary, const Census& census, const RareWords& rare, const RareOptions& options) {
  summary.set("intervals", rare.intervals());
  summary.set("rare_types", rare.types);
  summary.set("rare_share", static_cast<double>(rare.tokens) / static_cast<double>(census.tokens()));
  summary.set("fraction", options.fraction.value());
  summary.set("seed", options.seed);
}

SeriesStudy study_series(Buffer<double> series, const AcfOptions& options, Depth depth) {
  SeriesStudy study{.correlation = measure_correlation(series, options)};
  study.memory = measure_memory(series, study.correlation);
  if (depth == Depth::kChecks && study.correlation.value) {
    study.checks.set("acf_1_second_half", second_half_correlation(series));
    study.checks.set("gamma_interval", decay_interval(series, *study.correlation.value));
  }
  if (depth != Depth::kStatistics) study.verdict = judge_memory(series, study.correlation, study.memory);
  return study;
}

void summarise_series(Summary& summary, const SeriesStudy& study, std::uint64_t length) {
  if (!study.correlation.value) {
    for (const char* key : {"acf_1", "acf_p", "gamma", "nonpositive_lags", "long_range", "d"})
      summary.set(key, Estimate<double>::missing(study.correlation.reason));
    for (const char* key : {"d_error", "cause", "memory_scale", "gamma_fit", "gamma_r2", "acf_fit", "max_lag"})
      summary.set(key, Json());
    return;
  }
  const Correlation& result = *study.correlation.value;
  const std::optional<MemoryParameter>& memory = study.memory.value;
  summary.set("acf_1", result.acf[0]);
  summary.set("acf_p", result.p);
  summary.set_fit("gamma", "gamma", result.decay, -1, Scatter::kExpected);
  summary.set("nonpositive_lags", result.nonpositive_lags);
  summary.set("long_range", study.verdict.long_range);
  summary.set("d", study.memory.part(&MemoryParameter::d));
  summary.set("d_error", memory ? Json(memory->error) : Json());
  summary.set("cause", study.verdict.cause.empty() ? Json() : Json(std::string(study.verdict.cause)));
  summary.set("memory_scale", memory ? Json(length / memory->frequencies) : Json());
  summary.set("acf_fit", Json::Array{result.fit_from, result.fit_to});
  summary.set("max_lag", result.acf.size());
  summary.append(study.checks);
}

Curve correlation_curve(Estimate<Correlation> correlation) {
  if (!correlation.value) return {&kCorrelationStyle};
  Correlation& found = *correlation.value;
  const std::uint64_t last = found.acf.size();
  return {&kCorrelationStyle, last, found.decay,
          [acf = std::move(found.acf)](std::uint64_t lag) {
            return lag <= acf.size() ? std::optional(acf[lag - 1]) : std::nullopt;
          },
          Curve::Tested{found.fit_from, found.fit_to, found.nonpositive_lags}};
}

const Law& long_range_law() {
  static const Law law{
      .statistics =
          {{.key = "intervals",
            .label = "intervals",
            .meaning = "The number of gaps between rare words, of which the correlation is measured.",
            .is_compared = false},
           {.key = "acf_1",
            .label = "C(1)",
            .meaning = "The correlation of each gap with the next. It is 0 in shuffled text, and positive where rare "
                       "words cluster."},
           {.key = "acf_p",
            .label = "p of the correlation",
            .meaning = "The chance of so much correlation if the gaps were independent.",
            .is_compared = false},
           {.key = "gamma",
            .label = "decay exponent γ",
            .meaning = "How fast the correlation falls with the lag, if it stays positive.",
            .is_headline = true,
            .error_decay = 0.25},
           {.key = "nonpositive_lags",
            .label = "lags with C(s) ≤ 0",
            .meaning =
                "How many of the tested lags have no positive correlation. Tanaka-Ishii's criterion is that none has.",
            .error_decay = 0,
            .is_tally = true},
           {.key = "long_range",
            .label = "long memory",
            .meaning = "Whether the correlation outlasts any fixed scale, by a test of d at the 1% level.",
            .is_compared = false,
            .is_headline = true},
           {.key = "d",
            .label = "memory parameter d",
            .meaning = "It is 0 if the correlation dies out, and up to 0.5 if it decays as a power.",
            .has_own_error = true},
           {.key = "d_error", .label = "error of d", .is_compared = false},
           {.key = "cause",
            .label = "cause",
            .meaning = "What is behind the correlation: memory, a slow drift, or the joining of unlike texts.",
            .is_compared = false}},
      .key_stems = {"acf", "gamma"},
      .other_keys = {"seed", "fraction", "max_lag", "rare_types", "rare_share", "memory_scale"},
      .style = &kCorrelationStyle,
      .measure = measure_long_range};
  return law;
}

}  // namespace wordlaws
