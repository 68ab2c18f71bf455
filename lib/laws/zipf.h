// Zipf's law, and the other statistics of a corpus's counts.
#pragma once

#include "corpus/spectrum.h"
#include "laws/law.h"

namespace wordlaws {

// Adds the exponent to the summary.
Curve measure_zipf(const Corpus& corpus, const LawOptions& options, Summary& summary);
// Adds the measures of richness, and Mandelbrot's law.
void measure_richness(const Corpus& corpus, const LawOptions& options, Summary& summary);

// Fits F(u) ∝ u^-ξ on the grid of ranks, by default up to the last word that occurs twice.
Estimate<PowerLaw> fit_zipf(const Spectrum& spectrum, const Range& range);

// This is F(u) ∝ (u + q)^-ξ on the same ranks: the line against u + q that fits best.
struct MandelbrotLaw {
  double shift;
  PowerLaw line;
};
Estimate<MandelbrotLaw> fit_mandelbrot(const Spectrum& spectrum, const Range& range);

struct Richness {
  double hapax_share;  // It is a share of the types.
  double entropy;      // It is in bits a token.
  double yule_k;       // It is 10^4 (Σ count² − N) / N².
};
Richness richness_of(const Spectrum& spectrum);

}  // namespace wordlaws
