// Corpus files as tokens: chooses each file's format, and its reader.
#pragma once

#include <set>

#include "io/encoding.h"
#include "text/readers.h"

namespace wordlaws {

class Corpus {
 public:
  explicit Corpus(CorpusOptions options);
  Corpus(const Corpus&) = delete;

  // It can be read once. Where tokens are joined, dropped or cut off across files, it is one file.
  const Input& input() const { return sequence_.open ? sequence_ : files_; }
  // After reading: tells the speakers' shares, and throws if a speaker was asked for in vain.
  void finish() const;
  // The formats of the files read, joined by commas.
  std::string formats() const;

  // Gives each file its own encoding in place of the options'.
  void set_encodings(std::map<std::string, std::string> by_path) { encodings_ = std::move(by_path); }

 private:
  OpenFile open(const std::string& path);
  OpenFile open_prose(TextStream text, Format format);
  Tokenizer refiner(Format format) const;
  void announce(const std::string& name, Format format, std::string_view detail);
  void check_options_apply() const;

  CorpusOptions options_;
  Input files_, sequence_;
  std::map<std::string, std::string> encodings_;
  std::vector<Format> formats_;  // by file
  std::map<Format, int> announcements_;
  SpeakerCounts speakers_;
};

// Prints the corpus's tokens, one a line.
void print_tokens(const CorpusOptions& options);

}  // namespace wordlaws
