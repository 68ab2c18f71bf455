// Numbers as people and spreadsheets write them, and what to say of those that cannot be read.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wordlaws {

// Drops what editors and spreadsheets put around a number, and makes its minus ASCII.
std::string plain_form(std::string_view item);

// Reads a whole number whose thousands are parted by commas, points, apostrophes or spaces, and no other.
std::optional<std::uint64_t> grouped_count(std::string_view text);

// These take a plain form. The first knows NA, infinity, and a spreadsheet's errors.
bool is_missing_value(std::string_view text);
// Returns the fault and the remedy. `is_field` says that the text is one field of a table.
std::string why_no_number(const std::string& text, bool is_field);

// These judge the label of a table's last row.
bool names_a_total(std::string_view label);
bool names_a_mean(std::string_view label);

// Watches a series for 1.500 beside 750, where the point is surely no decimal point.
class ThousandsWatch {
 public:
  void add(std::string_view number) {
    if (!has_other_) classify(number);
  }
  void merge(const ThousandsWatch& later);
  // Returns the first number with a point, if the points may part thousands.
  std::optional<std::string> suspect() const;

 private:
  void classify(std::string_view number);

  std::uint64_t bare_ = 0, pointed_ = 0;
  bool has_other_ = false, has_last_zero_ = false;
  std::string first_;
};

}  // namespace wordlaws
