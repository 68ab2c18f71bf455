// Token streams, and the guards that keep a forgotten stage from giving a believable number.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/blocks.h"

namespace wordlaws {

struct Format;

struct InputOptions {
  std::vector<std::string> paths;
  std::string encoding;            // It is empty unless the user named one.
  const Format* format = nullptr;  // If it is null, each file's own is found.
  bool tokens = false;             // The user vouches that the input is tokens.
  bool takes_counts = false;       // The program can do without the tokens' order.
  // These are the columns of the tables that our programs print, which are never tokens.
  std::span<const std::span<const std::string_view>> result_tables{};
};

// These judge a stream by its head.
void refuse_results(Stream& stream, const InputOptions& options);
bool looks_like_prose(Stream& stream);
bool has_one_token_a_line(Stream& stream);

}  // namespace wordlaws
