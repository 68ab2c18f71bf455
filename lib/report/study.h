// All that wordlaws does: one text with its controls, or many compared.
#pragma once

#include "report/controls.h"
#include "text/options.h"

namespace wordlaws {

struct StudyOptions {
  CorpusOptions corpus;
  LawOptions laws;
  OutputOptions output;
  std::vector<NullModel> nulls;
  std::uint64_t replicates = 100, chunk = 0;
  bool each = false, scatter = false;
  std::string manifest, page;
  std::vector<std::string> command_line;

  bool compares() const { return each || chunk > 0 || !manifest.empty(); }
};

// Returns false if some of the texts compared could not be read; it has said why, and shown the others.
bool run_study(StudyOptions options);

}  // namespace wordlaws
