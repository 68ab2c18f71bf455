// Files that hold many documents. They are cut into blocks only between documents, which threads then take apart.
#pragma once

#include "text/formats/format.h"

namespace wordlaws {

// Writes the tokens of a block's documents, each after its mark if the options ask for marks.
class DocumentWriter {
 public:
  DocumentWriter(const CorpusOptions& options, const Tokenizer& split, Bytes& out)
      : marks_(options.marks_documents), split_(split), out_(out) {}

  void begin(std::string_view label);
  // The text is followed by kSlack readable bytes. With no tokenizer it is tokens already.
  void add_text(std::string_view text);
  void add_id(std::int64_t id);

 private:
  bool marks_;
  const Tokenizer& split_;
  Bytes& out_;
};

using DocumentSplitter = std::function<void(std::string_view block, DocumentWriter& writer)>;

OpenFile open_documents(Stream stream, std::size_t (*last_cut)(std::string_view), Tokenizer split,
                        DocumentSplitter documents, const CorpusOptions& options);

// Makes a document of each line or paragraph, as options.documents says.
OpenFile with_documents(OpenFile file, const CorpusOptions& options);

std::size_t after_last_line(std::string_view text);

// A reader that must go through its file in order hands on frames, each of a label and a body. Neither has the bytes
// that part them, which UTF-8 never has.
void append_frame(Bytes& out, std::string_view label, std::string_view body);
std::size_t after_last_frame(std::string_view text);
void for_each_frame(std::string_view block,
                    const std::function<void(std::string_view label, std::string_view body)>& take);

// The count of records that lack their text, which any thread may add to, and a Format's `finish` that reports it.
class EmptyRecords {
 public:
  explicit EmptyRecords(Tallies& tallies) : count_(&tallies["empty"]) {}
  void add() const;

  static void report(const std::string& corpus, const CorpusOptions& options, const Tallies& tallies,
                     bool is_cut_short);

 private:
  std::uint64_t* count_;
};

}  // namespace wordlaws
