#include "io/line_filter.h"

#include "core/parse.h"

namespace wordlaws {

void append_token(Bytes& out, std::string_view token) {
  constexpr std::string_view kJoin = "▁";
  char* next = out.room(kJoin.size() * token.size() + 1);
  for (const char c : token) {
    if (is_space(c)) [[unlikely]] {
      next = std::copy(kJoin.begin(), kJoin.end(), next);
    } else {
      *next++ = c;
    }
  }
  *next++ = '\n';
  out.extend_to(next);
}

}  // namespace wordlaws
