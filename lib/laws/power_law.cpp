#include "laws/power_law.h"

#include <fmt/format.h>

#include <cmath>

#include "core/error.h"
#include "stats/cut_off.h"

namespace wordlaws {

TailStudy study_tail(NumberSeries series, const TailOptions& options) {
  const auto is_finite = [](double value) { return std::isfinite(value); };
  if (series.values.empty() || !std::all_of(series.values.begin(), series.values.end(), is_finite))
    throw Error(series.name + ": there must be some numbers, and all of them finite");
  Histogram data;
  data.append(series.values);
  const auto is_whole = [](double value) { return value == std::floor(value); };
  const bool all_whole = std::all_of(data.values.begin(), data.values.end(), is_whole);
  data.discrete = options.kind == TailOptions::kAuto ? all_whole : options.kind == TailOptions::kDiscrete;
  if (data.values[0] <= 0)
    throw Error(fmt::format("{}: {} is not above 0, as a power law's values are; remove such values", series.name,
                            data.values[0]));
  if (data.values.back() / data.values[0] > 1e150)
    throw Error(series.name + ": the values span over 150 orders of magnitude");
  if (data.discrete && !all_whole) throw Error(series.name + ": --kind discrete needs whole numbers");
  if (options.xmin && (*options.xmin <= 0 || (data.discrete && !is_whole(*options.xmin))))
    throw UsageError("--xmin must be above 0, and whole for discrete data");
  const auto found = fit_tail(data, options.xmin);
  if (!found)
    throw Error(fmt::format("{}: the tail is too short to fit: it needs {} values, and two different ones", series.name,
                            kShortestTail));
  const TailFit& fit = *found;

  Summary summary;
  summary.set("values", series.values.size());
  summary.set("alpha", fit.alpha);
  summary.set("alpha_error", fit.standard_error());
  summary.set("xmin", fit.xmin);
  summary.set("ks", fit.ks);
  summary.set("tail", fit.tail);
  if (fit.tail < 50) summary.remark("tail", "a tail of under 50 values is too short for a reliable fit");
  summary.set("p_value",
              options.bootstrap == 0
                  ? Estimate<double>::missing("give --bootstrap 1000 to test the fit")
                  : Estimate<double>{
                        bootstrap_p_value(data, fit, options.xmin.has_value(), options.bootstrap, options.seed), ""});
  for (const auto& [name, test] : {std::pair<std::string, LikelihoodRatio>{"lognormal", against_lognormal(data, fit)},
                                   {"exponential", against_exponential(data, fit)}}) {
    summary.set(name + "_ratio", test.log_ratio);
    summary.set(name + "_p", test.p);
  }
  summary.set("kind", data.discrete ? "discrete" : "continuous");
  const CutOffFit cut_off = fit_cut_off(data, fit);
  summary.set("cutoff_ratio", cut_off.test.log_ratio);
  summary.set("cutoff_p", cut_off.test.p);
  summary.set("cutoff_alpha", cut_off.alpha);
  summary.set("cutoff_rate", cut_off.rate);
  std::vector<std::string> columns;
  for (const auto& entry : summary.values()) columns.push_back(entry.first);
  summary.set("bootstrap", options.bootstrap);
  summary.set("seed", options.seed);
  return {std::move(data), fit, std::move(summary), std::move(columns)};
}

}  // namespace wordlaws
