// Marks: what a stream of tokens carries beside them. A mark stands on a line as a token does, and begins with bytes
// that UTF-8 never has, so it keeps its place through every stage. Marks are never printed.
#pragma once

#include <string>
#include <string_view>

#include "core/buffer.h"

namespace wordlaws {

struct Mark {
  enum Kind : char {
    kDocument = 'd',  // A document begins. The text is its label.
    kCount = 'n',     // The next token stands for so many, which have no order.
  };
  Kind kind;
  std::string text;
};

inline constexpr std::string_view kMarkOpening = "\xFF\xFD";
inline bool is_mark(std::string_view token) {
  return token.starts_with(kMarkOpening) && token.size() > kMarkOpening.size();
}

void append_mark(Bytes& out, Mark::Kind kind, std::string_view text);
Mark parse_mark(std::string_view token);

}  // namespace wordlaws
