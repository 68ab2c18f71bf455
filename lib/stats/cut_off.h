// A power law with an exponential cut-off, p(x) ∝ x^-α e^(-λx), on the tail of a fitted power law.
#pragma once

#include "stats/tail_tests.h"

namespace wordlaws {

struct CutOffFit {
  double alpha, rate;
  // The power law is its case λ = 0, so the ratio is never positive, and p is from χ² with one degree of freedom.
  LikelihoodRatio test;
};

CutOffFit fit_cut_off(const Histogram& data, const TailFit& fit);

}  // namespace wordlaws
