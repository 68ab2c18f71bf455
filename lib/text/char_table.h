// What the fast word splitter knows of each character of the Basic Multilingual Plane.
// make_char_table.cpp derives the table from ICU's properties when the project is built.
#pragma once

#include <array>
#include <cstdint>

namespace wordlaws::chars {

// A character's class is a set of these. 0 is a separator: always a boundary, and never part of a word.
inline constexpr std::uint8_t kLetter = 1;
inline constexpr std::uint8_t kDigit = 2;
inline constexpr std::uint8_t kJoiner = 4;  // It joins what is on both sides, as `_` does, and its word needs tidying.
inline constexpr std::uint8_t kMidLetter = 8;  // It joins two letters, as the apostrophe of can't does.
inline constexpr std::uint8_t kMidNum = 16;    // It joins two digits, as the comma of 1,000 does.
inline constexpr std::uint8_t kHangul = 32;    // It joins only its own kind.
inline constexpr std::uint8_t kMark = 64;      // With kLetter, it counts as a letter if one comes before it.
inline constexpr std::uint8_t kHard = 128;     // Only ICU can tell.
inline constexpr std::uint8_t kMid = kMidLetter | kMidNum;
// Most Han and kana have this class. A run of them is split by the dictionary.
inline constexpr std::uint8_t kDictionary = kHangul | kMark;

// With kHard: characters that are easy in most contexts, and what about the context has to be looked at.
enum Case : std::uint8_t {
  kUnspaced = kHard | 1,     // The other Han and kana are ICU's, but never joined to punctuation.
  kOrderedMark = kHard | 2,  // It has a combining class, so NFC may move it.
  kComposing = kHard | 3,    // NFC may merge this mark with what comes before.
  kSigma = kHard | 4,        // Its lower case depends on whether it ends a word.
  kHebrew = kHard | 5,       // It joins a following quotation mark.
  kNarrowSpace = kHard | 6,  // It is a space, except in Mongolian.
  kWideMid = kHard | 7,      // It is a kMidLetter or kMidNum that is longer than a byte.
};

// The top byte is the class. Below it is the lower case in UTF-8, first byte lowest; it has the character's length.
extern const std::array<std::uint32_t, 0x10000> table;

inline std::uint8_t class_of(char32_t c) {
  return c < table.size() ? static_cast<std::uint8_t>(table[c] >> 24) : kHard;
}

}  // namespace wordlaws::chars
