// The parts of the word rule that are ours and not ICU's, character by character.
#pragma once

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <string_view>

namespace wordlaws {

inline constexpr char16_t kNarrowNoBreakSpace = 0x202F;
inline constexpr char16_t kCurlyApostrophe = 0x2019;

// These are soft hyphens, word joiners, byte-order marks and direction marks: what cannot be seen must not move a
// boundary.
inline bool is_invisible(UChar32 c) {
  if (c == 0xAD || c == 0x2060 || c == 0xFEFF) return true;
  return c >= 0x61C && c <= 0x2069 && u_hasBinaryProperty(c, UCHAR_BIDI_CONTROL) != 0;
}

// A segment is a word if it holds one of these. The half-width voicing marks are letters only by category.
inline bool makes_word(UChar32 c) {
  return (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_ND_MASK | U_GC_NL_MASK)) != 0 && c != 0xFF9E && c != 0xFF9F;
}

// Returns whether --keep-punctuation keeps it beside words.
inline bool is_sign(UChar32 c) { return (U_GET_GC_MASK(c) & (U_GC_P_MASK | U_GC_S_MASK | U_GC_NO_MASK)) != 0; }

// `text` is valid UTF-8.
template <class Test>
bool any_character(std::string_view text, const Test& test) {
  for (std::size_t at = 0; at < text.size();) {
    UChar32 c = 0;
    U8_NEXT_UNSAFE(reinterpret_cast<const std::uint8_t*>(text.data()), at, c);
    if (test(c)) return true;
  }
  return false;
}

}  // namespace wordlaws
