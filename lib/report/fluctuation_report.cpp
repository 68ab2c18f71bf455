#include "report/fluctuation_report.h"

#include <cmath>
#include <set>

#include "report/columns.h"
#include "report/panels.h"

namespace wordlaws {
namespace {

Figure scaling_figure(const ScalingMethod& method, const Scaling& scaling) {
  Panel panel{std::string(method.title),
              {std::string(method.x_label), true},
              {std::string(method.y_label), true},
              Panel::kTopLeft};
  Series& points = panel.series.emplace_back(Series::kPoints, "");
  std::set<std::pair<long, long>> drawn;  // Most words lie on one another.
  for (const auto& [x, y] : scaling.points) {
    if (drawn.emplace(std::lround(40 * std::log(x)), std::lround(40 * std::log(y))).second) points.add(x, y);
  }
  add_fitted_line(panel, scaling.fit(), method.symbol, 1);
  panel.shaded.reset();
  add_slope_guide(panel, method.uncorrelated, scaling.points.front(), scaling.points.back().x);
  return {{panel}};
}

// Words go from the commonest down, and windows from the shortest up.
Table scaling_table(const std::shared_ptr<const Scaling>& scaling) {
  const std::size_t rows = scaling->points.size();
  if (scaling->words.empty()) {
    return {column_names(kWindowColumns), rows, [scaling](std::size_t row, RowWriter& out) {
              out.cell(scaling->points[row].x).cell(scaling->points[row].y);
            }};
  }
  return {
      column_names(kTaylorColumns), rows, [scaling, rows](std::size_t row, RowWriter& out) {
        const std::size_t i = rows - 1 - row;
        out.cell(scaling->points[i].x).cell(scaling->points[i].y).text(scaling->vocabulary->token(scaling->words[i]));
      }};
}

}  // namespace

Report scaling_report(const ScalingMethod& method, Scaling scaling) {
  const auto kept = std::make_shared<const Scaling>(std::move(scaling));
  const auto summary = [=] {
    Summary result = kept->summary;
    result.set("method", std::string(method.name));
    result.set_fit("exponent", "exponent", kept->fit(), 1);
    return result;
  };
  return {.table = [=] { return scaling_table(kept); },
          .summary = summary,
          .figure = [=] { return scaling_figure(method, *kept); }};
}

}  // namespace wordlaws
