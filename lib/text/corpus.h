// Corpus files as tokens: chooses each file's format, and its reader.
#pragma once

#include <set>

#include "io/encoding.h"
#include "text/readers.h"
#include "text/sequence.h"

namespace wordlaws {

class Corpus {
 public:
  explicit Corpus(CorpusOptions options);
  Corpus(const Corpus&) = delete;

  // It can be read once.
  const Input& input() const { return files_; }
  // The formats of the files read, joined by commas.
  std::string formats() const;

 private:
  OpenFile open(const std::string& path);
  OpenFile open_prose(TextStream text, Format format);
  Tokenizer refiner(Format format) const;
  void announce(const std::string& name, Format format, std::string_view detail);
  void check_options_apply() const;
  // Tells the speakers' shares, and throws if one was asked for in vain.
  void account_for_speakers() const;

  CorpusOptions options_;
  Sequencer sequencer_{options_};
  Input files_;
  std::vector<Format> formats_;  // by file
  std::map<Format, int> announcements_;
  SpeakerCounts speakers_;
};

// Prints the corpus's tokens, one a line.
void print_tokens(const CorpusOptions& options);

}  // namespace wordlaws
