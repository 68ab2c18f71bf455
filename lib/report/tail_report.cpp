#include "report/tail_report.h"

#include <fmt/format.h>

namespace wordlaws {
namespace {

Panel tail_panel(const Histogram& data, const TailFit& fit, double size) {
  Panel panel{"Power-law fit", {"x", true}, {"P(X ≥ x)", true}};
  Series points(Series::kPoints, ""), line(Series::kFit, fmt::format("α = {:.3f}, from {:.4g}", fit.alpha, fit.xmin));
  double above = size;
  for (std::size_t i = 0; i < data.values.size(); above -= data.counts[i++]) {
    const double x = data.values[i];
    if (i > 0 && x < 1.02 * points.x.back() && above / size > 0.98 * points.y.back())
      continue;  // It is too near the last to draw apart.
    points.add(x, above / size);
    if (i >= fit.first) line.add(x, fit.survival(x) * fit.tail / size);
  }
  panel.series = {points, line};
  panel.shaded = {fit.xmin, data.values.back()};
  return panel;
}

}  // namespace

Report tail_report(const TailStudy& study) {
  const Panel panel = tail_panel(study.data, study.fit, study.summary.get("values").real());
  return row_report(study.summary, study.columns, {{panel}});
}

}  // namespace wordlaws
