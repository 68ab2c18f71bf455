// Token streams, and the guards that keep a forgotten stage from giving a believable number.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/blocks.h"

namespace wordlaws {

struct InputOptions {
  std::vector<std::string> paths;
  std::string encoding;  // It is empty unless the user named one.
  bool tokens = false;   // The user vouches that the input is tokens.
  // These are the columns of the tables that our programs print, which are never tokens.
  std::span<const std::span<const std::string_view>> result_tables{};
};

// Files of tokens. Unless options.tokens is set, one that begins like prose or like our own output is refused.
Input token_input(const InputOptions& options);

// These judge a stream by its first 64 KiB.
void refuse_results(Stream& stream, const InputOptions& options);
bool looks_like_prose(Stream& stream);
bool has_one_token_a_line(Stream& stream);

}  // namespace wordlaws
