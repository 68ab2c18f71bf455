// The one reader of tables: TSV, CSV, and our own JSON Lines.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "io/lines.h"

namespace wordlaws {

using Row = std::vector<std::string>;

struct TableDialect {
  // If it is 0, the first line shows it: a tab, or else a semicolon or comma outside quotes.
  char separator = 0;
  // Fields are unquoted as spreadsheets quote them, but in TSV only with this, since our own TSV is exact.
  bool quotes_tsv = true;
};

// Empty rows are passed over, as is the line `sep=` that tells Excel the separator.
class TableReader {
 public:
  explicit TableReader(Stream& stream, TableDialect dialect = {})
      : stream_(stream), lines_(stream, kLongestRecord), dialect_(dialect) {}

  // Before the first record, passes over the titles and comments that stand above a header with one of these names.
  // If there is no such header, it passes over nothing.
  void pass_titles(std::span<const std::string_view> names);

  bool next();
  const Row& fields() const { return fields_; }
  // Returns a field without the apostrophe that our CSV puts before a formula.
  std::string_view text(std::size_t column) const;
  // Returns the line of the first empty row between the header and the current record, or 0.
  std::uint64_t gap() const { return gap_; }
  char separator() const { return dialect_.separator; }

  // Takes the current record as the header. Later records must have as many fields.
  void take_header() { header_ = fields_; }
  void take_header(Row names) { header_ = std::move(names); }
  // Passes over any later record that is this one, as the header of a joined table is.
  void pass_over(Row row) { passed_ = std::move(row); }
  const Row& header() const { return header_; }
  // Finds the column that has the first of these names that any has, whatever its case.
  std::optional<std::size_t> column(std::string_view name) const;
  std::optional<std::size_t> column_among(std::span<const std::string_view> names) const;

  // The line is by default the current record's first.
  Error fault(std::string_view message, std::uint64_t line = 0) const {
    return lines_.fault(message, line > 0 ? line : record_line_);
  }
  std::uint64_t line() const { return record_line_; }

 private:
  std::optional<std::string_view> next_line();
  bool next_line_has(std::size_t separators);
  bool has_literal_quotes(std::string_view line);
  void split_record(std::string_view line);
  void split_literally(std::string_view line, bool unquotes);
  void split_quoted(std::string_view line);

  Stream& stream_;
  LineReader lines_;
  TableDialect dialect_;
  std::uint64_t record_line_ = 0, gap_ = 0;
  Row fields_, header_, passed_;
  std::string held_line_;             // A line is held here while the next is looked at.
  std::optional<std::string> ahead_;  // This is that next line.
  bool ahead_is_due_ = false;
};

// Returns the first rows of a file's beginning, however many fields each has, as far as they can be read.
std::vector<Row> sample_rows(std::string_view head, TableDialect dialect, std::size_t most = 200);

// Returns the separator that a table's first line shows, which is a tab if it has none.
char separator_of(std::string_view line);

// Gives a table of ours in JSON Lines as the TSV that it would have been.
Stream table_from_json_lines(Stream& stream);

// Returns whether the stream begins a table with these first columns, in TSV or CSV.
bool begins_with_columns(Stream& stream, std::span<const std::string_view> columns);

}  // namespace wordlaws
