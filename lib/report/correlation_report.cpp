#include "report/correlation_report.h"

#include <memory>

#include "core/error.h"
#include "laws/stability.h"
#include "report/panels.h"

namespace wordlaws {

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
  const auto [interval, why] =
      correlation.value ? decay_interval(series, *correlation.value) : Estimate<Interval>::missing(correlation.reason);
  summary.set("gamma_interval", interval ? Json(Json::Array{interval->low, interval->high}) : Json());
  if (!interval) summary.remark("gamma_interval", why);
}

Report correlation_report(const NumberSeries& series, const AcfOptions& options) {
  const auto correlation = std::make_shared<Estimate<Correlation>>(measure_correlation(series.values, options));
  if (!correlation->value) throw Error(series.name + ": " + correlation->reason);
  const Correlation* const result = &*correlation->value;
  return {[correlation, result] {
            return Table{{"lag", "acf"}, result->acf.size(), [result](std::size_t row, RowWriter& out) {
                           out.count(row + 1).cell(result->acf[row]);
                         }};
          },
          [correlation, result, &series] {
            Summary summary;
            summary.set("values", result->values);
            summarise_correlation(summary, *correlation);
            summarise_stability(summary, series.values, *correlation);
            return summary;
          },
          [correlation] { return Figure{{correlation_panel(*correlation)}}; }};
}

}  // namespace wordlaws
