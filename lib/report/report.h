// A result in the forms in which it can be shown. A report owns all that it needs.
#pragma once

#include <functional>
#include <string>

#include "io/table.h"
#include "report/plot/figure.h"
#include "stats/summary.h"

namespace wordlaws {

// Each form is made only if it is asked for.
struct Report {
  std::function<Table()> table = nullptr;
  std::function<void(const Sink&)> lines = nullptr;  // A stream with no header may take the table's place.
  std::function<Summary()> summary;
  std::function<Figure()> figure;
  std::function<std::string()> page = nullptr;  // It is HTML, which only some reports have.
};

// Returns a row for each summary, with these keys as its columns.
Table summary_table(std::vector<Summary> rows, std::vector<std::string> columns);
// Puts all of them in one, as an array under `key`.
Summary summary_of_rows(const std::string& key, std::vector<Summary> rows);

// Returns the report of a result whose table has one row.
Report row_report(const Summary& summary, const std::vector<std::string>& columns, const Figure& figure);

}  // namespace wordlaws
