// The exponent of the source behind a sample. Ranking a short sample by its own counts flattens its curve, so the slope
// is too low. This finds the source, p(r) ∝ r^-ξ on W words, whose samples have on average the same slope and as many
// types, which is indirect inference (Gourieroux, Monfort and Renault 1993) with the averages worked out.
#pragma once

#include "corpus/spectrum.h"
#include "stats/fit.h"

namespace wordlaws {

// `fit` is the spectrum's own, on the grid of ranks.
Estimate<double> source_exponent(const Spectrum& spectrum, const PowerLaw& fit);

}  // namespace wordlaws
