// Which texts a study has: the groups of files that are read, and the rows into which each is divided.
#pragma once

#include "corpus/manifest.h"
#include "laws/study.h"

namespace wordlaws {

// It takes the paths out of the options, since each group copies those, and must not copy the whole list with them.
std::vector<TextGroup> take_groups(StudyOptions& options);

// Returns the keys that say which text a row is of, in the order of the table.
std::vector<std::string> label_columns(const StudyOptions& options, const TextGroup& group, bool has_records);

// A group of files, as it was read.
class ReadGroup {
 public:
  // Unless it `is_alone`, its rows are named after it.
  ReadGroup(const TextGroup& group, const StudyOptions& options, bool is_alone);

  std::size_t rows() const { return std::max<std::size_t>(1, parts_.size()); }
  bool has_record_rows() const { return division_ == kByRecord; }
  // The result may refer to this group.
  std::shared_ptr<const Corpus> corpus_of(std::size_t row) const;
  std::string name_of(std::size_t row) const;
  void label(std::size_t row, Summary& summary) const;

 private:
  // This is the stretches of one row, with its number among the chunks or records, and its value of the field.
  struct Part {
    std::vector<Stretch> stretches;
    std::uint64_t number = 0;
    std::string_view value{};
  };
  void divide();
  std::string files_of(std::size_t row) const;

  const TextGroup& group_;
  const StudyOptions& options_;
  bool is_alone_;
  std::shared_ptr<const Corpus> corpus_;
  std::vector<std::string> paths_;
  std::string formats_, token_options_;
  enum { kWhole, kByChunk, kByRecord, kByValue } division_ = kWhole;
  std::vector<Part> parts_;
};

}  // namespace wordlaws
