#include "report/correlation_report.h"

#include "laws/long_range.h"
#include "report/columns.h"
#include "report/panels.h"

namespace wordlaws {

Report correlation_report(NumberSeries series, const AcfOptions& options) {
  const auto numbers = std::make_shared<const NumberSeries>(std::move(series));
  const auto correlation = std::make_shared<const Estimate<Correlation>>(measure_correlation(numbers->values, options));
  if (!correlation->value) throw Error(numbers->name + ": " + correlation->reason);
  const std::shared_ptr<const std::vector<double>> acf(correlation, &correlation->value->acf);
  const auto write_row = [acf](std::size_t row, RowWriter& out) { out.count(row + 1).cell((*acf)[row]); };
  const auto summary = [=] {
    Summary result;
    result.set("values", numbers->values.size());
    summarise_correlation(result, *correlation);
    summarise_stability(result, numbers->values, *correlation);
    return result;
  };
  return {.table =
              [=] {
                return Table{column_names(kLagColumns), acf->size(), write_row};
              },
          .summary = summary,
          .figure = [=] { return curves_figure({correlation_curve(*correlation)}); }};
}

}  // namespace wordlaws
