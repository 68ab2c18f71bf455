// Frequency lists: a word and its count on each line, in any of the layouts in which people keep them.
#pragma once

#include <array>
#include <cstdint>

#include "core/parse.h"
#include "io/table_reader.h"

namespace wordlaws {

// These are the columns of our own. One that has lost its rare words has the column kCutColumn after them.
inline constexpr std::array<std::string_view, 3> kCountColumns{"rank", "count", "token"};
inline constexpr std::string_view kCutColumn = "min_count";

struct CountLayout {
  // With a space, a line is `leading` numbers, the entry, and `trailing` numbers, between any blanks.
  char separator = 0;
  std::size_t leading = 0, trailing = 0;
  bool is_quoted = false;
  std::size_t title_rows = 0, width = 0;
  Row header{};  // It is empty if there is none.
  std::size_t word = 0, count = 0;
  std::optional<std::size_t> rank{};
  bool is_sorted = false;         // The sample's counts fall.
  bool groups_thousands = false;  // 1.000 is then a thousand.

  bool is_ours() const { return rank && header.size() > count && same_in_any_case(header[word], kCountColumns[2]); }
  bool is_cut() const { return !header.empty() && same_in_any_case(header.back(), kCutColumn); }
};

// Finds the layout in a file's head. Unless the user `vouches` for it, the file must plainly be such a list.
std::optional<CountLayout> find_count_layout(std::string_view head, bool vouches);

// Splits a line of a list whose separator is a space.
void split_at_blanks(std::string_view line, const CountLayout& layout, Row& row);

class CountReader {
 public:
  // Throws if the stream has no such layout.
  CountReader(Stream& stream, bool vouches);

  const CountLayout& layout() const { return layout_; }
  // Passes over repeated headers, entries that are empty or never occur, and a row that totals the others.
  bool next();
  const std::string& word() const { return entry_.word; }
  std::uint64_t count() const { return entry_.count; }
  // It is 0 unless the table is ours.
  std::uint64_t rank() const { return entry_.rank; }
  Error fault(std::string_view message) const { return lines_.fault(message, entry_.line); }

 private:
  struct Entry {
    std::string word;
    std::uint64_t count = 0, rank = 0, line = 0;
  };
  bool read_entry(Entry& entry);
  bool read_row();

  std::string name_;
  CountLayout layout_;
  TableReader table_;
  LineReader lines_;
  Row row_;
  Entry entry_, ahead_;
  bool has_ahead_ = false;
  std::uint64_t rows_ = 0, entries_ = 0, total_ = 0;
};

}  // namespace wordlaws
