// How a corpus is turned into tokens.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "io/tokens.h"

namespace wordlaws {

// kTokens is what wordlaws takes a token stream for; a user cannot name it.
enum class Format { kAuto, kText, kGutenberg, kAozora, kChat, kConllu, kLisp, kCode, kMidi, kTokens };
inline constexpr std::array<std::string_view, 10> kFormatNames{"auto",   "text", "gutenberg", "aozora", "chat",
                                                               "conllu", "lisp", "code",      "midi",   "tokens"};
inline constexpr std::span<const std::string_view> kFormats(kFormatNames.data(), kFormatNames.size() - 1);

struct WordOptions {
  bool keep_case = false, keep_punctuation = false, split_apostrophes = false, drop_numbers = false;
  bool characters = false;
  std::string locale;
};

struct ChatOptions {
  std::vector<std::string> speakers;  // empty: all
  bool drop_retraced = false;
};

struct ConlluOptions {
  enum Field { kForm, kLemma, kUpos };
  Field field = kForm;
  bool surface = false;
};
inline constexpr std::array<std::string_view, 3> kConlluFields{"form", "lemma", "upos"};

struct MidiOptions {
  bool pitch_only = false, time_order = false, drums = false;
};

struct CorpusOptions {
  InputOptions input;
  std::vector<std::string> include;  // globs for the files of a directory
  Format format = Format::kAuto;
  bool detect_tokens = false;  // under kAuto, a file of one token a line is taken as it is
  WordOptions words;
  ChatOptions chat;
  ConlluOptions conllu;
  MidiOptions midi;
  bool mecab = false;
  std::uint64_t ngram = 1, repeat_length = 0, first = 0;  // 0: no repeats are dropped, and all tokens are read
  std::map<std::string, std::string> encodings;           // by path, for files or directories that have their own
  bool quiet = false;                                     // formats are not announced

  // The options that change the tokens, as they would be typed.
  std::string describe() const;
};

}  // namespace wordlaws
