// How a corpus is turned into tokens, and the table of the options that say so.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "text/formats/tokens.h"

namespace wordlaws {

struct Format;

struct WordOptions {
  bool keep_case = false, keep_punctuation = false, split_apostrophes = false, drop_numbers = false;
  bool characters = false;
  std::string locale;
};

struct CorpusOptions {
  InputOptions input;
  std::vector<std::string> include;  // These globs choose among the files of a directory.
  const Format* format = nullptr;    // If it is null, each file's own is found.
  bool detect_tokens = false;        // A file of one token a line may then be found to be tokens.
  WordOptions words;
  bool mecab = false;
  std::uint64_t ngram = 1;
  std::uint64_t repeat_length = 0, first = 0;  // With 0, no repeats are dropped, and all tokens are read.
  std::map<std::string, std::string, std::less<>> format_options;  // These are the formats' own, by name.
  std::map<std::string, std::string> encodings;  // These are by path, for files or directories that have their own.
  bool quiet = false;                            // Formats are then not announced.

  // Returns the value of one of a format's own options, which is empty if it has its default.
  std::string_view format_option(std::string_view name) const;
  // Returns the options that change the tokens, as they would be typed.
  std::string describe() const;
  // Throws UsageError if they contradict each other.
  void check() const;
};

struct CorpusOption {
  std::string name;
  std::string metavar{};  // A flag has none.
  std::string help;
  std::string details{};                  // The manual adds these to the help.
  std::vector<std::string_view> words{};  // A shell may offer these values.
  bool repeats = false;
  std::function<void(CorpusOptions&, std::string_view value)> parse;
  // Gives the option as it would be typed, or nothing if it has its default or does not change the tokens.
  std::function<std::string(const CorpusOptions&)> print = nullptr;
  // Says whether, as it is given, it has an effect on a format. If it is null, it has one on all.
  std::function<bool(const CorpusOptions&, const Format&)> applies = nullptr;
};

// Returns the general options, and after them each format's own.
const std::vector<CorpusOption>& corpus_options();

}  // namespace wordlaws
