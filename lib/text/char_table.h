// What the fast word splitter knows of each character of the Basic Multilingual Plane.
// make_char_table.cpp derives the table from ICU's properties when the project is built.
#pragma once

#include <array>
#include <cstdint>

namespace wordlaws::chars {

// A character's class is a set of these. 0 is a separator: always a boundary, and never part of a word.
inline constexpr std::uint8_t kLetter = 1;
inline constexpr std::uint8_t kDigit = 2;
inline constexpr std::uint8_t kJoiner = 4;     // joins what is on both sides, and its word needs tidying: `_`
inline constexpr std::uint8_t kMidLetter = 8;  // joins two letters: the apostrophe of can't
inline constexpr std::uint8_t kMidNum = 16;    // joins two digits: the comma of 1,000
inline constexpr std::uint8_t kHangul = 32;    // joins only its own kind
inline constexpr std::uint8_t kMark = 64;      // with kLetter: counts as a letter if one comes before it
inline constexpr std::uint8_t kHard = 128;     // only ICU can tell
inline constexpr std::uint8_t kMid = kMidLetter | kMidNum;

// With kHard: characters that are easy in most contexts, and what about the context has to be looked at.
enum Case : std::uint8_t {
  kUnspaced = kHard | 1,     // Han and kana: always ICU's, but never joined to punctuation
  kOrderedMark = kHard | 2,  // has a combining class, so NFC may move it
  kComposing = kHard | 3,    // a mark that NFC may merge with what comes before
  kSigma = kHard | 4,        // its lower case depends on whether it ends a word
  kHebrew = kHard | 5,       // joins a following quotation mark
  kNarrowSpace = kHard | 6,  // a space, except in Mongolian
  kWideMid = kHard | 7,      // with kMidLetter or kMidNum: one of those that is longer than a byte
};

// The top byte is the class. Below it is the lower case in UTF-8, first byte lowest; it has the character's length.
extern const std::array<std::uint32_t, 0x10000> table;

inline std::uint8_t class_of(char32_t c) {
  return c < table.size() ? static_cast<std::uint8_t>(table[c] >> 24) : kHard;
}

}  // namespace wordlaws::chars
