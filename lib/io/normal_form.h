// Unicode's normal form C, in time that grows only with the length of the text.
#pragma once

#include <string>
#include <string_view>

namespace wordlaws {

// Returns UTF-8 in NFC and without byte-order marks, which joined files have inside them: `text` itself, or `storage`.
std::string_view normalised(std::string_view text, std::string& storage);

}  // namespace wordlaws
