// Corpus files as tokens: chooses each file's format, and its reader.
#pragma once

#include <array>
#include <set>
#include <string>

#include "io/tokens.h"

namespace wordlaws {

enum class Format { kAuto, kText, kGutenberg };
inline constexpr std::array<std::string_view, 3> kFormats{"auto", "text", "gutenberg"};

struct CorpusOptions {
  InputOptions input;
  Format format = Format::kAuto;
  bool detect_tokens = false;  // under kAuto, a file of one token a line is taken as it is
};

class Corpus {
 public:
  explicit Corpus(CorpusOptions options);
  Corpus(const Corpus&) = delete;

  const Input& input() const { return input_; }
  // The formats of the files read so far; "tokens" for a token stream.
  std::set<std::string> formats() const { return {formats_.begin(), formats_.end()}; }

 private:
  OpenFile open(const std::string& path);

  CorpusOptions options_;
  Input input_;
  std::vector<std::string> formats_;  // by file
};

// Prints the corpus's tokens, one a line.
void print_tokens(const Corpus& corpus);

}  // namespace wordlaws
