#include "io/marks.h"

namespace wordlaws {

// Each byte of the text is written as two letters, so that nothing splits or normalises it.
void append_mark(Bytes& out, Mark::Kind kind, std::string_view text) {
  char* next = std::copy(kMarkOpening.begin(), kMarkOpening.end(), out.room(kMarkOpening.size() + 2 * text.size() + 2));
  *next++ = kind;
  for (const char c : text) {
    *next++ = static_cast<char>('a' + (c >> 4 & 15));
    *next++ = static_cast<char>('a' + (c & 15));
  }
  *next++ = '\n';
  out.extend_to(next);
}

Mark parse_mark(std::string_view token) {
  Mark mark{token[kMarkOpening.size()] == Mark::kCount ? Mark::kCount : Mark::kDocument, ""};
  for (std::size_t at = kMarkOpening.size() + 1; at + 1 < token.size(); at += 2)
    mark.text += static_cast<char>(((token[at] - 'a') & 15) << 4 | ((token[at + 1] - 'a') & 15));
  return mark;
}

}  // namespace wordlaws
