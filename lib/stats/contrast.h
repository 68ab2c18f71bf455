// Student's test of a difference between means, and adjustments for many tests.
#pragma once

#include <cstdint>
#include <span>

#include "stats/fit.h"
#include "stats/spread.h"

namespace wordlaws {

// These are the values of one statistic under one condition, each with the seed that gave it.
struct Replicates {
  Spread spread;
  std::vector<std::uint64_t> seeds;

  void add(std::uint64_t seed, double value);
};

struct StudentTest {
  bool is_paired;
  double error;
  Interval interval;  // It holds the difference with 95% confidence.
  double p;           // It is two-sided.
};

struct Difference {
  double a = 0, b = 0;  // Each is the mean over the strata of that side's means.
  Estimate<StudentTest> test{};
};

// Each stratum has two conditions. The test is paired if all have the same seeds, and otherwise it is Welch's.
struct Stratum {
  const Replicates &a, &b;
};
Difference difference_between(std::span<const Stratum> strata);

// The chance that any true null has an adjusted p-value under α is at most α (Holm 1979).
std::vector<double> holm_adjusted(std::span<const double> p_values);

// Among those with an adjusted p-value under α, the expected share of true nulls is at most α (Benjamini and Hochberg
// 1995).
std::vector<double> false_discovery_adjusted(std::span<const double> p_values);

}  // namespace wordlaws
