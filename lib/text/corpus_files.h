// A corpus's files as tokens: it chooses each file's format, and so its reader.
#pragma once

#include "io/output.h"
#include "text/formats/format.h"
#include "text/sequence.h"

namespace wordlaws {

class CorpusFiles {
 public:
  explicit CorpusFiles(CorpusOptions options);
  CorpusFiles(const CorpusFiles&) = delete;

  // It can be read once.
  const Input& input() const { return files_; }
  // Returns the formats of the files read, joined by commas.
  std::string format_names() const;
  // Returns whether some file read is of a kind that has documents within it.
  bool has_inner_documents() const { return has_inner_documents_; }

 private:
  const Format& format_of(Stream& stream, const std::string& path) const;
  OpenFile open(const std::string& path);
  void announce(const std::string& name, const Format& format, std::string_view detail);
  void check_options_apply() const;
  void finish();

  CorpusOptions options_;
  Sequencer sequencer_{options_};
  Input files_;
  std::vector<const Format*> formats_;  // There is one for each file that has been opened.
  bool has_inner_documents_ = false;
  std::map<const Format*, int> announcements_;
  std::map<const Format*, Tallies> tallies_;
};

// Returns files of tokens, ids or counts. Unless options.tokens is set, anything else is refused.
Input token_input(const InputOptions& options);

// Passes on the corpus's tokens, one a line.
void write_tokens(const CorpusOptions& options, const Sink& sink);

}  // namespace wordlaws
