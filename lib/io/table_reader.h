// The one reader of tables: TSV, CSV, and our own JSON Lines.
#pragma once

#include <span>
#include <vector>

#include "io/lines.h"

namespace wordlaws {

// It is TSV or CSV as the first line shows: by a tab, or else by a semicolon or comma outside quotes. Empty rows are
// passed over.
class TableReader {
 public:
  // Fields are unquoted as spreadsheets quote them, but in TSV only if `quoted_tsv`, since our own TSV is exact.
  explicit TableReader(Stream& stream, bool quoted_tsv = true) : lines_(stream), quoted_tsv_(quoted_tsv) {}

  bool next();
  const std::vector<std::string>& fields() const { return fields_; }
  bool fields_are(std::span<const std::string_view> names) const;
  // Returns the number of empty rows that were followed by a record.
  std::uint64_t gaps() const { return gaps_; }
  // Returns a field without the apostrophe that our CSV puts before a formula.
  std::string_view text(std::size_t column) const;
  // Takes the current record as the header. Later records must have as many fields.
  void take_header() { header_ = fields_; }
  const std::vector<std::string>& header() const { return header_; }
  // Finds a column by its name, whatever its case.
  std::optional<std::size_t> column(std::string_view name) const;
  Error fault(std::string_view message) const { return lines_.fault(message); }

 private:
  void split_record(std::string_view line);

  LineReader lines_;
  bool quoted_tsv_;
  char separator_ = 0;
  std::uint64_t gaps_ = 0;
  std::vector<std::string> fields_, header_;
};

// Gives a table of ours in JSON Lines as the TSV that it would have been.
Stream table_from_json_lines(Stream& stream);

// Returns whether the stream begins a table with these first columns, in TSV or CSV.
bool begins_with_columns(Stream& stream, std::span<const std::string_view> columns);

}  // namespace wordlaws
