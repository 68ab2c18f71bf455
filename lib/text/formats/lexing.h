// What the lexers of Lisp and of other code share.
#pragma once

#include <array>
#include <string_view>

namespace wordlaws {

class ByteSet {
 public:
  constexpr explicit ByteSet(std::string_view members) {
    for (const char c : members) has_[static_cast<unsigned char>(c)] = true;
  }
  constexpr bool operator()(char c) const { return has_[static_cast<unsigned char>(c)]; }

 private:
  std::array<bool, 256> has_{};
};

inline constexpr std::string_view kNoBreakSpace = "\u00A0";

// Returns where `closing` first stands, not counting what a backslash escapes, or npos if nowhere.
inline std::size_t find_unescaped(std::string_view text, std::string_view closing) {
  for (std::size_t i = 0; i < text.size(); i += text[i] == '\\' ? 2 : 1) {
    if (text[i] == closing[0] && text.substr(i).starts_with(closing)) return i;
  }
  return std::string_view::npos;
}

}  // namespace wordlaws
