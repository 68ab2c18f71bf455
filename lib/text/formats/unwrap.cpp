#include "text/formats/unwrap.h"

#include <unicode/utf8.h>

#include <vector>

#include "core/parse.h"
#include "text/char_table.h"

namespace wordlaws {
namespace {

// Returns whether Han, kana or a voicing mark stands there.
bool is_unspaced_at(std::string_view text, std::size_t at) {
  UChar32 c = 0;
  if (at < text.size())
    U8_GET(reinterpret_cast<const std::uint8_t*>(text.data()), 0, static_cast<std::int32_t>(at),
           static_cast<std::int32_t>(text.size()), c);
  const std::uint8_t kind = chars::class_of(static_cast<char32_t>(c));
  return kind == chars::kDictionary || kind == chars::kUnspaced || c == 0x3099 || c == 0x309A ||
         (c >= 0x20000 && c <= 0x3FFFF);
}

// Returns the size of the line break at `at`, with a few spaces before it, if it has such characters on both sides, or
// else 0.
std::size_t wrap_at(std::string_view text, std::size_t at) {
  if (!is_space(text[at]) || at == 0 || (text[at - 1] & 0x80) == 0) return 0;
  const std::size_t end = text.substr(0, at + 4).find_first_not_of(" \t", at);
  if (end == std::string_view::npos || (text[end] != '\n' && text[end] != '\r')) return 0;
  const std::size_t size = end - at + (text.substr(end).starts_with("\r\n") ? 2 : 1);
  return is_unspaced_at(text, at - 1) && is_unspaced_at(text, at + size) ? size : 0;
}

// It goes by the first bytes of Han and kana.
bool may_have_unspaced(std::string_view text) {
  unsigned char found = 0;
  for (const char c : text) found |= static_cast<unsigned char>(c - '\xE3') <= 0x0D ? 1 : 0;
  return found != 0;
}

}  // namespace

void Unwrapper::unwrap(std::string_view piece, bool is_last, Bytes& out) {
  constexpr std::size_t kMargin = 16;
  window_.append(piece);
  const std::string_view text = window_.view();
  const std::size_t end = is_last ? text.size() : text.size() - std::min(text.size(), kMargin);
  std::size_t at = written_;
  char* next = out.room(text.size());
  if (at < end && owed_ == 0 && !may_have_unspaced(text)) {
    next = std::copy(text.data() + at, text.data() + end, next);
    at = end;
  }
  while (at < end) {
    if (const std::size_t size = wrap_at(text, at); size > 0) {
      at += size;
      ++owed_;
      continue;
    }
    *next++ = text[at++];
    if (owed_ == 0 || next[-1] != '\n') continue;
    // The breaks come back at the paragraph's end, so that later lines keep their numbers.
    out.extend_to(next);
    next = std::fill_n(out.room(owed_ + text.size()), owed_, '\n');
    owed_ = 0;
  }
  out.extend_to(next);
  written_ = std::min(at, kMargin);
  window_.drop_front(at - written_);
}

bool is_plainly_wrapped(std::string_view text) {
  if (!may_have_unspaced(text)) return false;
  std::vector<std::size_t> widths;  // They are of the lines that end in mid-run.
  std::size_t lines = 0;
  for (std::size_t at = 0, begin = 0; at < text.size(); ++at) {
    if (wrap_at(text, at) > 0) widths.push_back(at - begin);
    if (text[at] != '\n' && text[at] != '\r') continue;
    lines += at > begin ? 1 : 0;
    begin = at + 1;
  }
  if (widths.empty()) return false;
  std::sort(widths.begin(), widths.end());
  const std::size_t narrow = widths[widths.size() / 4], wide = widths[widths.size() * 3 / 4];
  return widths.size() >= 10 && 3 * widths.size() >= lines && narrow >= 45 && 10 * wide <= 11 * narrow;
}

}  // namespace wordlaws
