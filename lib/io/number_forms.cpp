#include "io/number_forms.h"

#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/parse.h"

namespace wordlaws {
namespace {

std::string_view without_colon(std::string_view label) {
  return trimmed(label.substr(0, label.size() - (label.ends_with(':') ? 1 : 0)));
}

}  // namespace

std::string plain_form(std::string_view item) {
  std::string text(item);
  for (const auto& [from, to] :
       {std::pair<std::string_view, std::string_view>{"\uFEFF", ""}, {"\u00A0", " "}, {"\"", ""}, {"−", "-"}}) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos;) text.replace(at, from.size(), to);
  }
  return std::string(trimmed(text));
}

std::optional<std::uint64_t> grouped_count(std::string_view text) {
  constexpr std::size_t kLongest = 32;
  const std::size_t lead = text.find_first_not_of("0123456789");
  if (lead == 0 || lead > 3 || text[0] == '0' || text.size() > kLongest) return std::nullopt;
  for (const std::string_view mark : {",", ".", "'", " ", "\u00A0", "\u202F", "\u2009", "’"}) {
    std::string digits(text.substr(0, lead));
    std::string_view rest = text.substr(lead);
    for (; rest.starts_with(mark) && rest.size() >= mark.size() + 3; rest.remove_prefix(mark.size() + 3))
      digits += rest.substr(mark.size(), 3);
    if (rest.empty() && digits.size() <= 18 && std::all_of(digits.begin(), digits.end(), is_digit))
      return std::stoull(digits);
  }
  return std::nullopt;
}

bool is_missing_value(std::string_view text) {
  constexpr std::array<std::string_view, 13> kNames{"",     "na",  "n/a",  "#n/a",     "nan", "-nan", "null",
                                                    "none", "inf", "-inf", "infinity", ".",   "-"};
  return is_among(text, kNames) || (text.starts_with('#') && (text.ends_with('!') || text == "#NAME?"));
}

std::string why_no_number(const std::string& text, bool is_field) {
  std::string with_point = text;
  std::replace(with_point.begin(), with_point.end(), ',', '.');
  const std::string shown = in_quotes(text), or_column = is_field ? "" : ", or pick a column with --column";
  if (is_missing_value(text)) return shown + " is a missing or infinite value; remove it or fill it in";
  if (grouped_count(text) && !to_real(with_point))
    return shown + " has thousands separators; save the numbers without them" + or_column;
  if (grouped_count(text)) return shown + " has a comma; write a decimal point, or no thousands separators" + or_column;
  if (to_real(with_point)) return shown + " has a comma; write a decimal point" + or_column;
  if (!is_field && text.find_first_of(",;\t") != std::string::npos)
    return shown + " is a row of a table; pick a column with --column";
  if (!is_field && words_in(text).size() > 1 && to_real(words_in(text)[0]))
    return "several values on one line; give one a line, or pick a column of a table with --column";
  if (std::any_of(text.begin(), text.end(), is_digit) && words_in(text).size() <= 2 && !is_ascii_letter(text[0]))
    return shown + " is not a plain number; save the numbers without units, separators or other marks";
  return shown + " is not a number; " +
         (is_field ? "pick a column of numbers, or mend this row"
                   : "tokens must go through rareintervals or rankfreq first");
}

bool names_a_total(std::string_view label) {
  constexpr std::array<std::string_view, 15> kNames{"total",  "totals", "grand total", "sum",   "all",
                                                    "gesamt", "summe",  "totale",      "somme", "suma",
                                                    "Итого",  "Всего",  "合計",        "合计",  "总计"};
  return is_among(without_colon(label), kNames);
}

bool names_a_mean(std::string_view label) {
  constexpr std::array<std::string_view, 5> kNames{"mean", "average", "avg", "mittelwert", "平均"};
  return is_among(without_colon(label), kNames);
}

void ThousandsWatch::classify(std::string_view number) {
  if (number.starts_with('-')) number.remove_prefix(1);
  if (number.size() <= 3 && std::all_of(number.begin(), number.end(), is_digit)) {
    ++bare_;
  } else if (grouped_count(number)) {
    if (pointed_++ == 0) first_ = number;
    has_last_zero_ = has_last_zero_ || number.ends_with('0');
  } else {
    has_other_ = true;
  }
}

void ThousandsWatch::merge(const ThousandsWatch& later) {
  if (pointed_ == 0) first_ = later.first_;
  bare_ += later.bare_;
  pointed_ += later.pointed_;
  has_other_ = has_other_ || later.has_other_;
  has_last_zero_ = has_last_zero_ || later.has_last_zero_;
}

// A program that writes three decimals writes no bare numbers, and one that drops last zeros writes shorter ones too.
std::optional<std::string> ThousandsWatch::suspect() const {
  constexpr std::uint64_t kEnough = 10;
  if (has_other_ || bare_ == 0 || pointed_ == 0 || !(has_last_zero_ || bare_ + pointed_ >= kEnough))
    return std::nullopt;
  return first_;
}

}  // namespace wordlaws
