// Finds Project Gutenberg's boilerplate in text of any encoding that extends ASCII.
//
// Boilerplate is a chain of lines that name the Project, each soon after the last. A header's chain ends at a start
// marker, and a footer's begins at an end marker. So either may be missing, books may follow one another, and other
// text before or after a book is kept.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wordlaws {

// No header or footer is longer, so a search must be able to see this far past where one may begin.
inline constexpr std::size_t kLongestBoilerplate = std::size_t{64} << 10;

struct Boilerplate {
  std::size_t begin = 0, end = 0;
  bool opens_book = false;  // It ends with a header and its credits.
  std::string encoding;     // It is as that header states it, or empty.
};

// Returns the first that begins before `limit`.
std::optional<Boilerplate> find_boilerplate(std::string_view text, std::size_t limit, bool starts_file);

}  // namespace wordlaws
