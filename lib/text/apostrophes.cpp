#include "text/apostrophes.h"

#include "io/blocks.h"
#include "io/encoding.h"
#include "text/word_rule.h"

namespace wordlaws {

// The text is split up to each such apostrophe, which is then put back on the last word.
void split_keeping_last_apostrophes(std::string_view text, Bytes& out, SplitOptions options) {
  if (const std::size_t valid = valid_utf8_prefix(text); valid < text.size())
    throw BadBytes(text.data() + valid, not_valid_in("UTF-8"));
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const auto is_letter = [](UChar32 c) { return (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK)) != 0; };
  std::size_t begin = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t size = text[at] == '\'' ? 1 : text.substr(at).starts_with("’") ? 3 : 0;
    if (size == 0 || at == begin) continue;
    UChar32 before = 0, after = ' ';
    U8_GET_UNSAFE(bytes, static_cast<std::int32_t>(at - 1), before);
    if (at + size < text.size()) U8_GET_UNSAFE(bytes, static_cast<std::int32_t>(at + size), after);
    if (!is_letter(before) || is_letter(after)) continue;
    const std::size_t written = out.size();
    split_words(text.substr(begin, at - begin), out, options);
    if (out.size() > written) {
      out[out.size() - 1] = '\'';
      out.push_back('\n');
    }
    begin = at + size;
  }
  split_words(text.substr(begin), out, options);
}

}  // namespace wordlaws
