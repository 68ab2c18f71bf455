#include "laws/heaps.h"

namespace wordlaws {
namespace {

constexpr CurveStyle kHeapsStyle{.title = "Heaps' law",
                                 .x_label = "tokens m",
                                 .y_label = "types V(m)",
                                 .symbol = "ζ",
                                 .sign = 1,
                                 .guide = Guide{.slope = 1, .start_divisor = 1}};

}  // namespace

Estimate<PowerLaw> fit_heaps(std::span<const GrowthPoint> growth, const Range& range) {
  if (!range.given() && growth.back().types < kFewestTypes) return too_few_types(growth.back().types);
  const std::uint64_t to = std::min(range.to.value_or(kNoLimit), growth.back().tokens);
  const std::uint64_t from = range.from.value_or(std::min<std::uint64_t>(1000, to / 10));
  std::vector<Point> points;
  for (const auto& [tokens, types] : growth) {
    if (tokens >= from && tokens <= to) points.push_back({static_cast<double>(tokens), static_cast<double>(types)});
  }
  return fit_power_law(points);
}

Curve measure_heaps(const Corpus& corpus, const LawOptions& options, Summary& summary) {
  std::vector<GrowthPoint> growth = corpus.census.growth();
  const Estimate<PowerLaw> fit = fit_heaps(growth, options.heaps_fit);
  summary.set_fit("heaps_exponent", "heaps", fit, kHeapsStyle.sign);
  return {&kHeapsStyle, corpus.census.tokens(), fit,
          [growth = std::move(growth)](std::uint64_t tokens) -> std::optional<double> {
            const auto found = std::partition_point(growth.begin(), growth.end(),
                                                    [&](const GrowthPoint& point) { return point.tokens < tokens; });
            if (found == growth.end() || found->tokens != tokens) return std::nullopt;
            return static_cast<double>(found->types);
          }};
}

const Law& heaps_law() {
  static const Law law{
      .statistics =
          {{.key = "heaps_exponent",
            .label = "Heaps exponent ζ",
            .meaning =
                "How fast the vocabulary grows with the text. At 1 new words never slow down; books have 0.6 to 0.7.",
            .error_decay = 0.25}},
      .key_stems = {"heaps"},
      .style = &kHeapsStyle,
      .measure = measure_heaps};
  return law;
}

}  // namespace wordlaws
