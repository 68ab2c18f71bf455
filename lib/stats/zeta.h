#pragma once

namespace wordlaws {

// It holds Z = Σ_{k ≥ 0} (1 + k/q)^-α, which is Hurwitz's ζ(α, q) q^α and so cannot underflow, with the mean and
// variance of log(x/q) under the discrete power law from q. It needs α > 1 and q ≥ 1.
struct ZetaMoments {
  double sum, mean, variance;
};
ZetaMoments scaled_zeta(double alpha, double q);

}  // namespace wordlaws
