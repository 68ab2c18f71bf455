// Tables as TSV, CSV or JSON Lines.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/buffer.h"
#include "io/json.h"
#include "io/output.h"

namespace wordlaws {

enum class TableFormat { kTsv, kCsv, kJsonl };
inline constexpr std::array<std::string_view, 3> kTableFormats{"tsv", "csv", "jsonl"};

// Appends one row after another to a buffer. A row ends with its last column.
class RowWriter {
 public:
  RowWriter(TableFormat format, const std::vector<std::string>& columns, Bytes& out);

  RowWriter& count(std::uint64_t value);
  RowWriter& text(std::string_view value);
  // Null is NA in TSV and CSV, which both pandas and R read as missing.
  RowWriter& cell(const Json& value);
  // Writes a number that is already formatted.
  RowWriter& verbatim(std::string_view value);

 private:
  char* begin_cell(std::size_t size);
  RowWriter& end_cell(char* end);

  TableFormat format_;
  std::vector<std::string> prefixes_;
  std::size_t column_ = 0;
  Bytes& out_;
};

struct Table {
  std::vector<std::string> columns;
  std::size_t rows = 0;
  std::function<void(std::size_t row, RowWriter&)> write_row;  // It is called from several threads.
};

// Returns the names of a table's columns, from where they are defined.
inline std::vector<std::string> column_names(std::span<const std::string_view> names) {
  return {names.begin(), names.end()};
}

// Passes the header and the rows to `sink`, in pieces.
void write_table(const Table& table, TableFormat format, const Sink& sink);

}  // namespace wordlaws
