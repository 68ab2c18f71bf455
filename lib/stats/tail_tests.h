// Whether a fitted power law is plausible, and whether another distribution is more so.
#pragma once

#include "stats/tail_fit.h"

namespace wordlaws {

// Returns the share of synthetic samples that their own fits suit no better. Each draws the tail from the fitted law
// and the rest from the data, and is fitted as the data were: with a search for xmin unless `fixed_xmin`.
double bootstrap_p_value(const Histogram& data, const TailFit& fit, bool fixed_xmin, std::uint64_t samples,
                         std::uint64_t seed);

// This is Vuong's test on the tail. A positive ratio favours the power law, and p says whether its sign could be
// chance.
struct LikelihoodRatio {
  double log_ratio, p;
};
LikelihoodRatio against_exponential(const Histogram& data, const TailFit& fit);
LikelihoodRatio against_lognormal(const Histogram& data, const TailFit& fit);

}  // namespace wordlaws
