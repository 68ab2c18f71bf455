#include "io/table.h"

#include "core/pipeline.h"
#include "io/digits.h"

namespace wordlaws {
namespace {

bool breaks_tsv(char c) { return c == '\t' || c == '\n' || c == '\r'; }

std::string tsv_field(std::string_view text) {
  std::string field;
  for (const char c : text) field += breaks_tsv(c) ? "▁" : std::string(1, c);
  return field;
}

// Quotes as RFC 4180 does, and puts an apostrophe before what a spreadsheet would run as a formula.
std::string csv_field(std::string_view text) {
  std::string field = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  if (text.find_first_of("\",;\t\r\n") == std::string_view::npos) return field.append(text);
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return '"' + field + '"';
}

}  // namespace

RowWriter::RowWriter(TableFormat format, const std::vector<std::string>& columns, Bytes& out)
    : format_(format), out_(out) {
  for (const std::string& name : columns) {
    const bool first = prefixes_.empty();
    if (format == TableFormat::kJsonl) {
      prefixes_.push_back((first ? "{" : ",") + json_string(name) + ":");
    } else {
      prefixes_.emplace_back(first ? 0 : 1, format == TableFormat::kTsv ? '\t' : ',');
    }
  }
}

char* RowWriter::begin_cell(std::size_t size) {
  const std::string& prefix = prefixes_[column_];
  char* out = out_.room(prefix.size() + size + 2);
  for (const char c : prefix) *out++ = c;
  return out;
}

RowWriter& RowWriter::end_cell(char* end) {
  if (++column_ == prefixes_.size()) {
    column_ = 0;
    if (format_ == TableFormat::kJsonl) *end++ = '}';
    *end++ = '\n';
  }
  out_.extend_to(end);
  return *this;
}

RowWriter& RowWriter::verbatim(std::string_view value) {
  return end_cell(std::copy(value.begin(), value.end(), begin_cell(value.size())));
}

RowWriter& RowWriter::count(std::uint64_t value) { return end_cell(write_count(begin_cell(kLongestCount), value)); }

RowWriter& RowWriter::text(std::string_view value) {
  if (format_ == TableFormat::kJsonl) return verbatim(json_string(value));
  if (format_ == TableFormat::kCsv) return verbatim(csv_field(value));
  return std::any_of(value.begin(), value.end(), breaks_tsv) ? verbatim(tsv_field(value)) : verbatim(value);
}

RowWriter& RowWriter::cell(const Json& value) {
  if (const auto* string = std::get_if<std::string>(&value.value())) return text(*string);
  return verbatim(value.is_null() && format_ != TableFormat::kJsonl ? "NA" : value.dump());
}

void write_table(const Table& table, TableFormat format, const Sink& sink) {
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
