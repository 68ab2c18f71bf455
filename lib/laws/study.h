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
  bool lists_words = false;  // The study of one text then has its commonest words.
  // Each of these three asks for a row for each of several texts.
  bool each = false;
  std::string manifest;
  std::uint64_t chunk = 0;

  bool compares() const { return each || chunk > 0 || !manifest.empty(); }
};

struct TextStudy {
  std::string name;
  std::vector<std::string> columns;  // These are the keys of its row in a table.
  Measurement measured;
  std::vector<Control> controls{};
  std::vector<Summary> commonest_words{};  // They are rows of the table of counts.
};

TextStudy study_text(const StudyOptions& options);

// A comparison has the curves of its texts only if they are no more than this.
inline constexpr std::size_t kMostCurves = 8;

struct TextCurves {
  std::string label;
  std::vector<Curve> curves;
};

struct Comparison {
  std::vector<std::string> columns{};
  Json::Object settings{};      // These are the same in all rows.
  std::vector<Summary> rows{};  // Unless the laws are measured thoroughly, a row keeps only the columns.
  std::vector<TextCurves> curves{};
  std::vector<std::string> faults{};  // There is a message for each text that could not be read.

  // Returns whether some text lacks a headline statistic.
  bool has_gaps() const;
};

Comparison compare_texts(StudyOptions options);

}  // namespace wordlaws
