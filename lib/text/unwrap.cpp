// Chinese and Japanese are wrapped anywhere, even within a word.
#include <unicode/utf8.h>

#include "core/parse.h"
#include "io/filter.h"
#include "text/char_table.h"
#include "text/readers.h"

namespace wordlaws {
namespace {

// Han, kana, or a voicing mark.
bool is_unspaced_at(std::string_view text, std::size_t at) {
  UChar32 c = 0;
  if (at < text.size())
    U8_GET(reinterpret_cast<const std::uint8_t*>(text.data()), 0, static_cast<std::int32_t>(at),
           static_cast<std::int32_t>(text.size()), c);
  return chars::class_of(static_cast<char32_t>(c)) == chars::kUnspaced || c == 0x3099 || c == 0x309A ||
         (c >= 0x20000 && c <= 0x3FFFF);
}

// The size of the line break at `at` if it has such characters on both sides, or else 0.
std::size_t wrap_at(std::string_view text, std::size_t at) {
  if (text[at] != '\n' && text[at] != '\r') return 0;
  const std::size_t size = text.substr(at).starts_with("\r\n") ? 2 : 1;
  return at > 0 && is_unspaced_at(text, at - 1) && is_unspaced_at(text, at + size) ? size : 0;
}

class Unwrapper : public Filter {
 public:
  using Filter::Filter;

 private:
  // The last character written stays in the window, so that a break just after it can be judged.
  bool produce(Bytes& out) override {
    constexpr std::size_t kWindow = 1 << 16, kMargin = 8;
    const std::string_view text = input().peek(kWindow);
    const std::size_t end = text.size() < kWindow ? text.size() : kWindow - kMargin;
    std::size_t at = written_;
    char* next = out.room(kWindow);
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
      next = std::fill_n(out.room(owed_ + kWindow), owed_, '\n');
      owed_ = 0;
    }
    out.extend_to(next);
    written_ = std::min(at, kMargin);
    input().skip(at - written_);
    return text.size() == kWindow;
  }

  std::size_t written_ = 0, owed_ = 0;
};

}  // namespace

Stream unwrapped(Stream stream) { return filtered<Unwrapper>(std::move(stream)); }

Wrapping wrapping_of(Stream& stream) {
  const std::string_view text = stream.peek(1 << 16);
  if (std::none_of(text.begin(), text.end(), [](char c) { return c >= '\xE3' && c <= '\xE9'; })) return Wrapping::kNone;
  std::vector<std::size_t> widths;  // of the lines that end in mid-run
  std::size_t lines = 0;
  for (std::size_t at = 0, begin = 0; at < text.size(); ++at) {
    if (text[at] != '\n' && text[at] != '\r') continue;
    lines += at > begin ? 1 : 0;
    if (wrap_at(text, at) > 0) widths.push_back(at - begin);
    begin = at + 1;
  }
  if (widths.empty()) return Wrapping::kNone;
  std::sort(widths.begin(), widths.end());
  const std::size_t narrow = widths[widths.size() / 4], wide = widths[widths.size() * 3 / 4];
  return widths.size() >= 10 && 3 * widths.size() >= lines && narrow >= 45 && 10 * wide <= 11 * narrow
             ? Wrapping::kPlain
             : Wrapping::kPossible;
}

}  // namespace wordlaws
