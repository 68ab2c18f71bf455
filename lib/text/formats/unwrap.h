// Chinese and Japanese are wrapped anywhere, even within a word.
#pragma once

#include "core/buffer.h"

namespace wordlaws {

// Removes each single line break between two Han or kana characters.
class Unwrapper {
 public:
  // The text comes in pieces. Its last few bytes are held back until the next, unless it `is_last`.
  void unwrap(std::string_view piece, bool is_last, Bytes& out);

 private:
  Bytes window_;
  std::size_t written_ = 0;  // The window begins with so many bytes that were written, but that a break may follow.
  std::size_t owed_ = 0;     // So many breaks were removed from this paragraph.
};

// Returns whether so many lines end in mid-run, at so even a width, that nothing but wrapping explains it.
bool is_plainly_wrapped(std::string_view text);

}  // namespace wordlaws
