#pragma once

#include "support/harness.h"

namespace wordlaws {

inline std::string tokens_of_file(const std::string& name, const std::string& bytes, std::string_view options = "") {
  const Scratch scratch;
  scratch.write(name, bytes);
  std::string tokens = scratch.out(fmt::format("tokenize {} {} | paste -sd ' '", options, name));
  tokens.pop_back();
  return tokens;
}

}  // namespace wordlaws
