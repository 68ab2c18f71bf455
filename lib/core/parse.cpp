#include "core/parse.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/error.h"

namespace wordlaws {
namespace {

template <class T>
std::optional<T> convert_whole(std::string_view text) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<std::uint64_t> to_count(std::string_view text) {
  if (const auto digits = convert_whole<std::uint64_t>(text)) return digits;
  const auto real = to_real(text);
  if (!real || *real < 0 || *real > 0x1p53 || *real != std::floor(*real)) return std::nullopt;
  return static_cast<std::uint64_t>(*real);
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; (at = text.find(separator)) != std::string_view::npos; text.remove_prefix(at + 1)) {
    parts.push_back(text.substr(0, at));
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  while (!(text = trimmed(text)).empty()) {
    words.emplace_back(text.begin(), std::find_if(text.begin(), text.end(), is_space));
    text.remove_prefix(words.back().size());
  }
  return words;
}

std::string ascii_lower(std::string_view text) {
  std::string small(text);
  for (char& c : small) c = is_ascii_letter(c) ? static_cast<char>(c | 0x20) : c;
  return small;
}

bool same_in_any_case(std::string_view a, std::string_view b) {
  return a.size() == b.size() && ascii_lower(a) == ascii_lower(b);
}

bool is_among(std::string_view name, std::span<const std::string_view> names) {
  return std::any_of(names.begin(), names.end(), [&](std::string_view each) { return same_in_any_case(name, each); });
}

std::optional<double> to_real(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const auto value = convert_whole<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

double parse_real(std::string_view text) {
  if (const auto value = to_real(text)) return *value;
  throw UsageError(in_quotes(text) + " is not a number; write it like 0.5 or 1e-3");
}

std::uint64_t parse_count(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const auto value = to_count(text);
  if (value && *value >= least && *value <= most) return *value;
  throw UsageError(most == kNoLimit
                       ? fmt::format("{} is not a whole number of at least {}", in_quotes(text), least)
                       : fmt::format("{} is not a whole number from {} to {}", in_quotes(text), least, most));
}

std::size_t parse_choice(std::string_view text, std::span<const std::string_view> names) {
  const auto found = std::find(names.begin(), names.end(), text);
  if (found == names.end())
    throw UsageError(fmt::format("{} is not one of {}", in_quotes(text), fmt::join(names, ", ")));
  return static_cast<std::size_t>(found - names.begin());
}

Range parse_range(std::string_view text) {
  const auto ends = split(text, ':');
  Range range;
  if (ends.size() == 2 && !ends[0].empty()) range.from = parse_count(ends[0], 1);
  if (ends.size() == 2 && !ends[1].empty()) range.to = parse_count(ends[1], 1);
  if (!range.given() || range.from.value_or(1) >= range.to.value_or(kNoLimit)) {
    throw UsageError(in_quotes(text) + " is not FROM:TO with FROM below TO, like 10:1000");
  }
  return range;
}

Fraction parse_fraction(std::string_view text) {
  constexpr std::uint64_t kDecimalUnit = 1'000'000'000'000'000;
  const auto parts = split(text, '/');
  Fraction fraction{0, kDecimalUnit};
  if (parts.size() == 2) {
    fraction = {to_count(parts[0]).value_or(0), to_count(parts[1]).value_or(0)};
  } else if (const auto real = to_real(text); real && *real > 0 && *real < 1) {
    fraction.numerator = static_cast<std::uint64_t>(std::llround(*real * kDecimalUnit));
  }
  if (fraction.numerator == 0 || fraction.numerator >= fraction.denominator) {
    throw UsageError(in_quotes(text) + " is not a share above 0 and below 1, like 1/16 or 0.05");
  }
  return fraction;
}

}  // namespace wordlaws
