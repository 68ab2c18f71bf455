#include "laws/zipf.h"

#include <cmath>

#include "laws/zipf_source.h"
#include "stats/optimise.h"

namespace wordlaws {
namespace {

constexpr CurveStyle kZipfStyle{.title = "Zipf's law",
                                .x_label = "rank u",
                                .y_label = "frequency F(u)",
                                .symbol = "ξ",
                                .sign = -1,
                                .density = 100,
                                .guide = Guide{.slope = -1, .start_divisor = 5},
                                .depends_on_order = false};

std::vector<Point> zipf_points(const Spectrum& spectrum, const Range& range) {
  std::vector<Point> points;
  for (const std::uint64_t rank : log_grid(std::min(range.to.value_or(spectrum.repeated_types()), spectrum.types()))) {
    if (rank >= range.from.value_or(1))
      points.push_back({static_cast<double>(rank), static_cast<double>(spectrum.count_at(rank))});
  }
  return points;
}

}  // namespace

Estimate<PowerLaw> fit_zipf(const Spectrum& spectrum, const Range& range) {
  if (!range.given() && spectrum.types() < kFewestTypes) return too_few_types(spectrum.types());
  if (!range.to && spectrum.repeated_types() < 3) return Estimate<PowerLaw>::missing("fewer than 3 words occur twice");
  return fit_power_law(zipf_points(spectrum, range));
}

Estimate<MandelbrotLaw> fit_mandelbrot(const Spectrum& spectrum, const Range& range) {
  const Estimate<PowerLaw> plain = fit_zipf(spectrum, range);
  const std::vector<Point> points = zipf_points(spectrum, range);
  if (!plain.value) return Estimate<MandelbrotLaw>::missing(plain.reason);
  if (!plain.value->r2 || points.size() < 4)
    return Estimate<MandelbrotLaw>::missing("too few different counts for three parameters");
  const auto law_at = [&](double log_shift) {
    MandelbrotLaw law{std::expm1(log_shift), {}};
    std::vector<Point> shifted = points;
    for (Point& point : shifted) point.x += law.shift;
    law.line = fit_power_law(shifted).value.value_or(PowerLaw());
    return law;
  };
  const double largest = std::log(points.back().x);
  const double best = maximise([&](double log_shift) { return law_at(log_shift).line.r2.value_or(0); }, -5, largest).at;
  if (best > largest - 1e-3) return Estimate<MandelbrotLaw>::missing("the counts fall faster than any shifted power");
  return {law_at(best), ""};
}

Richness richness_of(const Spectrum& spectrum) {
  double tokens = 0, squares = 0, information = 0;
  for (const auto& level : spectrum.levels()) {
    const auto count = static_cast<double>(level.count), mass = count * static_cast<double>(level.types);
    tokens += mass;
    squares += mass * count;
    information += mass * std::log2(count);
  }
  return {1 - static_cast<double>(spectrum.repeated_types()) / static_cast<double>(spectrum.types()),
          std::max(0.0, std::log2(tokens) - information / tokens), 1e4 * (squares - tokens) / (tokens * tokens)};
}

Curve measure_zipf(const Corpus& corpus, const LawOptions& options, Summary& summary) {
  Spectrum spectrum(corpus.census.counts());
  const Estimate<PowerLaw> fit = fit_zipf(spectrum, options.zipf_fit);
  summary.set_fit("zipf_exponent", "zipf", fit, kZipfStyle.sign);
  if (options.depth == Depth::kChecks) {
    summary.set("zipf_source_exponent",
                fit.value ? source_exponent(spectrum, *fit.value) : Estimate<double>::missing(fit.reason));
  }
  const std::uint64_t types = spectrum.types();
  return {&kZipfStyle, types, fit, [spectrum = std::move(spectrum)](std::uint64_t rank) {
            return rank <= spectrum.types() ? static_cast<double>(spectrum.count_at(rank)) : 0;
          }};
}

void measure_richness(const Corpus& corpus, const LawOptions& options, Summary& summary) {
  const Spectrum spectrum(corpus.census.counts());
  const Richness richness = richness_of(spectrum);
  summary.set("hapax_share", richness.hapax_share);
  summary.set("entropy", richness.entropy);
  summary.set("yule_k", richness.yule_k);
  const auto [law, why] = fit_mandelbrot(spectrum, options.zipf_fit);
  summary.set("mandelbrot_exponent", Estimate<double>{law ? std::optional(-law->line.slope) : std::nullopt, why});
  summary.set("mandelbrot_shift", law ? Json(law->shift) : Json());
  summary.set("mandelbrot_r2", law ? Json(law->line.r2) : Json());
}

const Law& zipf_law() {
  static const Law law{
      .statistics = {{.key = "zipf_exponent",
                      .label = "Zipf exponent ξ",
                      .meaning = "How fast a word's frequency falls with its rank. It is near 1 in natural language.",
                      .is_headline = true}},
      .key_stems = {"zipf"},
      .style = &kZipfStyle,
      .measure = measure_zipf};
  return law;
}

}  // namespace wordlaws
