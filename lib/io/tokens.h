// Token streams, and the guards that keep a forgotten stage from giving a believable number.
#pragma once

#include <string>
#include <vector>

#include "io/blocks.h"

namespace wordlaws {

struct InputOptions {
  std::vector<std::string> paths;
  std::string encoding;  // empty unless the user named one
  bool tokens = false;   // the user vouches that the input is tokens
};

// Files of tokens. Unless options.tokens is set, one that begins like prose or like our own output is refused.
Input token_input(const InputOptions& options);

// These judge a stream by its first 64 KiB.
void refuse_own_output(Stream& stream);
bool looks_like_prose(Stream& stream);
bool has_one_token_a_line(Stream& stream);

inline void write_line(std::string_view token, Bytes& out) {
  char* const end = std::copy(token.begin(), token.end(), out.room(token.size() + 1));
  *end = '\n';
  out.extend_to(end + 1);
}

}  // namespace wordlaws
