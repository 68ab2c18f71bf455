#include "io/table.h"

#include <fmt/format.h>

#include "core/pipeline.h"

namespace wordlaws {
namespace {

bool breaks_tsv(char c) { return c == '\t' || c == '\n' || c == '\r'; }

std::string tsv_field(std::string_view text) {
  std::string field;
  for (const char c : text) field += breaks_tsv(c) ? "▁" : std::string(1, c);
  return field;
}

// RFC 4180 quoting, and an apostrophe before what a spreadsheet would run as a formula.
std::string csv_field(std::string_view text) {
  std::string field = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  if (text.find_first_of("\",;\t\r\n") == std::string_view::npos) return field.append(text);
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return '"' + field + '"';
}

}  // namespace

RowWriter::RowWriter(TableFormat format, const std::vector<std::string>& columns, Bytes& out) : format_(format), out_(out) {
  for (const std::string& name : columns) {
    const bool first = prefixes_.empty();
    if (format == TableFormat::kJsonl) {
      prefixes_.push_back((first ? "{" : ",") + json_string(name) + ":");
    } else {
      prefixes_.emplace_back(first ? 0 : 1, format == TableFormat::kTsv ? '\t' : ',');
    }
  }
}

RowWriter& RowWriter::verbatim(std::string_view value) {
  out_.append(prefixes_[column_]);
  out_.append(value);
  if (++column_ < prefixes_.size()) return *this;
  column_ = 0;
  if (format_ == TableFormat::kJsonl) out_.push_back('}');
  out_.push_back('\n');
  return *this;
}

RowWriter& RowWriter::count(std::uint64_t value) {
  const fmt::format_int digits(value);
  return verbatim({digits.data(), digits.size()});
}

RowWriter& RowWriter::text(std::string_view value) {
  if (format_ == TableFormat::kJsonl) return verbatim(json_string(value));
  if (format_ == TableFormat::kCsv) return verbatim(csv_field(value));
  return std::any_of(value.begin(), value.end(), breaks_tsv) ? verbatim(tsv_field(value)) : verbatim(value);
}

RowWriter& RowWriter::cell(const Json& value) {
  if (const auto* string = std::get_if<std::string>(&value.value())) return text(*string);
  return verbatim(value.is_null() && format_ != TableFormat::kJsonl ? "NA" : value.dump());
}

void write_table(const Table& table, TableFormat format, const std::function<void(std::string_view)>& sink) {
  if (format != TableFormat::kJsonl) {
    Bytes header;
    RowWriter writer(format, table.columns, header);
    for (const std::string& name : table.columns) writer.text(name);
    sink(header.view());
  }
  struct Rows {
    std::size_t begin = 0, end = 0;
    Bytes text;
  };
  std::size_t next = 0;
  run_pipeline<Rows>(
      [&](Rows& rows) {
        rows.begin = next;
        rows.end = next = std::min(table.rows, next + 8192);
        return rows.begin < rows.end;
      },
      [&](Rows& rows) {
        rows.text.clear();
        RowWriter writer(format, table.columns, rows.text);
        for (std::size_t row = rows.begin; row < rows.end; ++row) table.write_row(row, writer);
      },
      [&](const Rows& rows) { sink(rows.text.view()); });
}

}  // namespace wordlaws
