#include "report/report.h"

namespace wordlaws {

Table summary_table(std::vector<Summary> rows, std::vector<std::string> columns) {
  Table table{std::move(columns), rows.size(), nullptr};
  table.write_row = [rows = std::move(rows), keys = table.columns](std::size_t row, RowWriter& out) {
    for (const std::string& key : keys) out.cell(rows[row].get(key));
  };
  return table;
}

Summary summary_of_rows(const std::string& key, std::vector<Summary> rows) {
  Json::Array items;
  for (Summary& row : rows) items.push_back(std::move(row).json(/*with_version=*/false));
  Summary summary;
  summary.set(key, std::move(items));
  return summary;
}

Report row_report(const Summary& summary, const std::vector<std::string>& columns, const Figure& figure) {
  return {.table = [=] { return summary_table({summary}, columns); },
          .summary = [=] { return summary; },
          .figure = [=] { return figure; }};
}

}  // namespace wordlaws
