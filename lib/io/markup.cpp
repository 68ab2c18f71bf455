#include "io/markup.h"

#include <unicode/unistr.h>

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "core/parse.h"
#include "io/html_entities.h"

namespace wordlaws {
namespace {

void append_character(std::uint32_t code, std::string& out) {
  // HTML takes these controls for the characters that Windows has in their places.
  if (code >= 0x80 && code < 0xA0) {
    const auto byte = static_cast<char>(code);
    icu::UnicodeString(&byte, 1, "windows-1252").toUTF8String(out);
    return;
  }
  const bool is_valid = code > 0 && code <= 0x10FFFF && !U_IS_SURROGATE(code);
  icu::UnicodeString(static_cast<UChar32>(is_valid ? code : 0xFFFD)).toUTF8String(out);
}

// A name has its semicolon, unless it is one of the old ones that may lack it.
std::unordered_map<std::string_view, std::string> read_entities() {
  std::unordered_map<std::string_view, std::string> entities;
  const std::string_view table = kHtmlEntities;
  for (const std::string_view entry : words_in(table.substr(table.find('\n')))) {
    const std::size_t equals = entry.find('=');
    for (const std::string_view digits : split(entry.substr(equals + 1), '+')) {
      std::uint32_t code = 0;
      std::from_chars(digits.begin(), digits.end(), code, 16);
      append_character(code, entities[entry.substr(0, equals)]);
    }
  }
  return entities;
}

std::size_t append_numbered(std::string_view text, std::string& out) {
  const bool is_hexadecimal = text.size() > 2 && (text[2] | 0x20) == 'x';
  const char* const digits = text.begin() + (is_hexadecimal ? 3 : 2);
  std::uint32_t code = 0;
  const char* const end = std::from_chars(digits, text.end(), code, is_hexadecimal ? 16 : 10).ptr;
  if (end == digits) return 0;
  append_character(code, out);
  return static_cast<std::size_t>(end - text.begin()) + (end != text.end() && *end == ';' ? 1 : 0);
}

}  // namespace

std::size_t append_html_reference(std::string_view text, std::string& out) {
  text = text.substr(0, kLongestReference);
  if (text.starts_with("&#")) return append_numbered(text, out);
  if (!text.starts_with('&')) return 0;
  static const auto entities = read_entities();
  const auto* const end =
      std::find_if(text.begin() + 1, text.end(), [](char c) { return !is_ascii_letter(c) && !is_digit(c); });
  const std::string_view name(text.begin() + 1, end + (end != text.end() && *end == ';' ? 1 : 0));
  const auto found = entities.find(name);
  if (found == entities.end()) return 0;
  out += found->second;
  return 1 + name.size();
}

std::string stated_encoding(std::string_view head) {
  const std::string small = ascii_lower(head.substr(0, 4096));
  const std::size_t declaration_end = small.starts_with("<?xml") ? small.find("?>") : 0;
  std::size_t at = small.find("encoding");
  at = at < declaration_end ? at : small.find("charset", small.find("<meta"));
  at = small.find_first_not_of("=\"' ", small.find('=', at));
  return at == std::string::npos ? "" : small.substr(at, small.find_first_of("\"'; />?", at) - at);
}

}  // namespace wordlaws
