// The options that apply token by token, whatever the format.
#pragma once

#include "text/options.h"

namespace wordlaws {

// Appends the tokens of `tokens`, which has one a line, in NFC and as the options ask. `is_prose` says that they are
// words, whose apostrophes are no characters of theirs.
void refine_tokens(std::string_view tokens, const WordOptions& options, bool is_prose, Bytes& out);

bool is_known_locale(const std::string& name);

}  // namespace wordlaws
