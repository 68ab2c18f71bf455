// All three laws of one sequence.
#pragma once

#include "laws/frequency.h"
#include "laws/long_range.h"
#include "laws/rare.h"
#include "report/report.h"

namespace wordlaws {

struct LawOptions {
  Range zipf_fit, heaps_fit;
  RareOptions rare;
  AcfOptions acf;
  bool thorough = false;  // with the checks that only a summary shows
};

struct ThreeLaws {
  // The census has kept its sequence. With several `file_starts`, a correlation that joining explains does not count.
  ThreeLaws(const TokenNames& names, const Census& census, std::span<const std::uint64_t> file_starts,
            const LawOptions& options);
  Figure figure() const;

  Spectrum spectrum;
  std::vector<GrowthPoint> growth;
  Estimate<PowerLaw> zipf, heaps;
  Estimate<Correlation> correlation;
  Summary summary;
};

// The columns of wordlaws's table, before its labels.
const std::vector<std::string>& law_columns();

}  // namespace wordlaws
