// Numbers and names as users type them. The locale plays no part.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wordlaws {

inline constexpr std::uint64_t kNoLimit = std::numeric_limits<std::uint64_t>::max();

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_ascii_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
// Splits at runs of white space.
std::vector<std::string_view> words_in(std::string_view text);

// These know the case of ASCII letters only.
std::string ascii_lower(std::string_view text);
bool same_in_any_case(std::string_view a, std::string_view b);
bool is_among(std::string_view name, std::span<const std::string_view> names);

// Reads the whole of `text` as a finite decimal number, with an optional sign and exponent.
std::optional<double> to_real(std::string_view text);

// The parsers of option values throw UsageError, saying what was expected.
double parse_real(std::string_view text);
// Reads decimal digits, or a form like 1e6 or 2.5e3 that is exactly a whole number.
std::uint64_t parse_count(std::string_view text, std::uint64_t least = 0, std::uint64_t most = kNoLimit);
// Returns the index of `text` in `names`.
std::size_t parse_choice(std::string_view text, std::span<const std::string_view> names);

// It is written FROM:TO, and includes both ends. Either may be left out, and then takes the analysis's default.
struct Range {
  std::optional<std::uint64_t> from, to;
  bool given() const { return from || to; }
};
Range parse_range(std::string_view text);

// It is exact, so that N times the share rounds down to the same count everywhere.
struct Fraction {
  std::uint64_t numerator = 1, denominator = 1;
  std::uint64_t of(std::uint64_t count) const {
    return static_cast<std::uint64_t>(static_cast<__uint128_t>(count) * numerator / denominator);
  }
  double value() const { return static_cast<double>(numerator) / static_cast<double>(denominator); }
};
// Reads a share above 0 and below 1, such as 1/16 or 0.0625.
Fraction parse_fraction(std::string_view text);

}  // namespace wordlaws
