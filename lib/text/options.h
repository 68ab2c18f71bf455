// How a corpus is turned into tokens, and the table of the options that say so.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "text/formats/tokens.h"

namespace wordlaws {

struct WordOptions {
  bool keep_case = false, keep_punctuation = false, split_apostrophes = false, drop_numbers = false;
  bool characters = false, keep_last_apostrophe = false;
  std::string locale;
};

// This says what a file of no particular format is taken for. With kEither, one token a line is tokens. With
// kRatherTokens, so is all else that does not look like prose.
enum class Expected { kText, kTokens, kEither, kRatherTokens };
enum class Documents { kFiles, kLines, kParagraphs };

struct CorpusOptions {
  InputOptions input;
  std::vector<std::string> include;  // These globs choose among the files of a directory.
  Expected expected = Expected::kText;
  std::string text_field;  // If it is empty, a record's text is found.
  // Documents are marked among the tokens only on request, each with its value of the group's field, if there is one.
  bool marks_documents = false;
  std::string group_field;
  Documents documents = Documents::kFiles;  // These are those of plain text.
  std::optional<std::uint64_t> separator;   // This id parts documents, and is no token.
  WordOptions words;
  bool mecab = false;
  std::uint64_t ngram = 1;
  std::uint64_t repeat_length = 0, first = 0;  // With 0, no repeats are dropped, and all tokens are read.
  bool reads_all_documents = false;  // `first` then leaves a file of several documents whole, for the caller to cut.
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
