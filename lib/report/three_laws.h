// All three laws of one text.
#pragma once

#include "laws/frequency.h"
#include "laws/long_range.h"
#include "laws/rare.h"
#include "report/report.h"
#include "text/corpus.h"

namespace wordlaws {

struct LawOptions {
  Range zipf_fit, heaps_fit;
  RareOptions rare;
  AcfOptions acf;
};

struct ThreeLaws {
  // The census has kept its sequence.
  ThreeLaws(const Vocabulary& vocabulary, const Census& census, const LawOptions& options);

  Spectrum spectrum;
  std::vector<GrowthPoint> growth;
  Estimate<PowerLaw> zipf, heaps;
  Estimate<Correlation> correlation;
  Summary summary;
};

// Reads the corpus, and shows its laws.
void publish_laws(const CorpusOptions& corpus_options, const LawOptions& options, const OutputOptions& output);

}  // namespace wordlaws
