#include "report/correlation_report.h"

#include "laws/long_range.h"
#include "report/columns.h"
#include "report/panels.h"

namespace wordlaws {

Report correlation_report(NumberSeries series, const AcfOptions& options, Depth depth) {
  const std::uint64_t size = series.values.size();
  const auto study = std::make_shared<const SeriesStudy>(study_series(std::move(series.values), options, depth));
  if (!study->correlation.value) throw Error(series.name + ": " + study->correlation.reason);
  const std::shared_ptr<const std::vector<double>> acf(study, &study->correlation.value->acf);
  const auto write_row = [acf](std::size_t row, RowWriter& out) { out.count(row + 1).cell((*acf)[row]); };
  const auto table = [=] { return Table{column_names(kLagColumns), acf->size(), write_row}; };
  const auto summary = [=] {
    Summary result;
    result.set("values", size);
    summarise_series(result, *study, size);
    return result;
  };
  return {.table = table, .summary = summary, .figure = [=] {
            return curves_figure({correlation_curve(study->correlation)});
          }};
}

}  // namespace wordlaws
