// The options that apply token by token, whatever the format.
#pragma once

#include "text/options.h"

namespace wordlaws {

// It takes 42, -1.5e3, 1,000, 1/2, 0xFF and ४२ for numbers, but not 3rd or 1+.
bool is_number(std::string_view token);
using NumberTest = bool (*)(std::string_view token);

// Appends the tokens of `tokens`, which has one a line, in NFC and as the options ask.
void refine_tokens(std::string_view tokens, const WordOptions& options, NumberTest numbers, Bytes& out);
// Does that to a stream of tokens.
OpenFile refined(Stream tokens, const WordOptions& options, NumberTest numbers = is_number);

bool is_known_locale(const std::string& name);

}  // namespace wordlaws
