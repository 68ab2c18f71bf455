// The options that apply token by token, whatever the format.
#pragma once

#include "text/options.h"

namespace wordlaws {

// Appends the tokens of `tokens`, which has one a line and came from `format`, in NFC and as the options ask.
void refine_tokens(std::string_view tokens, const WordOptions& options, Format format, Bytes& out);

bool is_known_locale(const std::string& name);

}  // namespace wordlaws
