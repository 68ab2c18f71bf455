// All that wordlaws finds: the laws of one text with its controls, or of many side by side.
#pragma once

#include "laws/controls.h"
#include "text/options.h"

namespace wordlaws {

struct StudyOptions {
  CorpusOptions corpus;
  LawOptions laws;
  std::vector<NullModel> nulls;
  std::uint64_t replicates = 100;
  bool has_errors = false;
  bool lists_words = false;  // The study of one text then has its commonest words.
  // Each of these four asks for a row for each of several texts.
  bool each = false;
  std::string by, manifest;
  std::uint64_t chunk = 0;
  bool tests_differences = false;
  std::uint64_t reassignments = 999;

  bool has_rows() const { return each || chunk > 0 || !by.empty() || !manifest.empty(); }
};

struct TextStudy {
  std::string name;
  Measurement measured;
  std::vector<Control> controls{};
  std::vector<Summary> commonest_words{};  // They are rows of the table of counts.
  // One of several texts keeps only its columns in `measured`. A row that was measured in depth has the whole here.
  Json dumped_summary{};

  Summary whole_summary() const;
};

// A study has the curves of its texts only if they are no more than this.
inline constexpr std::size_t kMostCurves = 24;

struct Study {
  std::vector<Statistic> statistics{};
  std::vector<std::string> result_columns{}, label_columns{};  // These are the keys of a text's row in a table.
  bool has_errors = false;
  Json::Object settings{};  // These are the same in all rows.
  std::vector<TextStudy> texts{};
  std::vector<Summary> differences{};
  std::vector<std::string> faults{};  // There is a message for each text that could not be read.

  std::vector<std::string> columns() const;
  // Returns whether some text lacks a headline statistic.
  bool has_gaps() const;
};

Study study_texts(StudyOptions options);

}  // namespace wordlaws
