// Lines, and delimited records, for readers that go through a file in order.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "io/stream.h"

namespace wordlaws {

class LineReader {
 public:
  explicit LineReader(Stream& stream, std::size_t longest = std::size_t{1} << 30)
      : stream_(stream), longest_(longest) {}

  // The next line without its LF, CRLF or CR; the view lasts until the next call. Checks that it is UTF-8, and drops
  // the byte-order mark that a joined file may begin with.
  std::optional<std::string_view> next();
  std::uint64_t number() const { return number_; }
  // "FILE:LINE: message", by default for the last line read.
  Error fault(std::string_view message, std::uint64_t line = 0) const;

 private:
  Stream& stream_;
  std::size_t longest_;
  std::string_view window_;
  std::uint64_t number_ = 0;
};

// TSV or CSV, as the first line shows: a tab, or else a semicolon or comma outside quotes. Empty rows are passed over.
class RecordReader {
 public:
  // Fields are unquoted as spreadsheets quote them, but in TSV only if `quoted_tsv`: our own TSV is exact.
  explicit RecordReader(Stream& stream, bool quoted_tsv = true) : lines_(stream), quoted_tsv_(quoted_tsv) {}

  bool next();
  const std::vector<std::string>& fields() const { return fields_; }
  // Empty rows that were followed by a record.
  std::uint64_t gaps() const { return gaps_; }
  // A field without the apostrophe that our CSV puts before a formula.
  std::string_view text(std::size_t column) const;
  // Takes the current record as the header. Later records must have as many fields.
  void take_header();
  const std::vector<std::string>& header() const { return header_; }
  // By name, whatever its case.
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

// A table of ours in JSON Lines, as the TSV that it would have been.
Stream table_from_json_lines(Stream& stream);

// For small files of our own.
std::string read_file(const std::string& path);

}  // namespace wordlaws
