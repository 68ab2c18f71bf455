// What a series' lowest frequencies say of its memory, by Whittle's likelihood. The series has 400 values or more.
#pragma once

#include <span>

namespace wordlaws {

// The spectrum near 0 is ∝ f^-2d. For C(s) ∝ s^-γ, d is (1 − γ)/2, and for short memory it is 0.
struct MemoryParameter {
  double d, error;
  std::size_t frequencies;  // It rests on so many.
};

// This is the local Whittle estimate on the lowest M^0.45 frequencies (Robinson 1995), kept within −0.5 and 1.
MemoryParameter local_whittle(std::span<const double> series);

// Returns by how much an exponential decay beats a power in log-likelihood, each with white noise added.
double exponential_lead(std::span<const double> series);

}  // namespace wordlaws
