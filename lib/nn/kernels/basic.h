// The kernels that copy, sum and update.
#pragma once

#include "nn/kernels/row.h"
#include "nn/op.h"

namespace wordlaws::nn {

// It sets to[row] = from[index ? index[row] : row], between any precisions.
struct Copy {
  static constexpr Team kTeam = Team::kNarrow;
  Matrix from, to;
  int width;
  const int* index = nullptr;

  int columns() const { return width; }
};

// It sets to[row] = from[index[row]], for one or two pairs of matrices that all have one precision.
struct GatherRows {
  static constexpr Team kTeam = Team::kWide;
  struct Pair {
    Matrix from, to;
    int width = 0;
  };
  const int* index;
  Pair first, second{};

  Precision precision() const { return first.from.precision; }
};

// Says which of `classes` rows of a sum each row is added to. It may be added to one in each of several groups.
struct RowClasses {
  const int* values = nullptr;  // They are [rows, stride], of which `groups` are used. If null, all are 0.
  int stride = 1;
};

// A row is a segment of [begin, end), which is added into its own `classes` rows of `sums`.
struct SumSegment {
  static constexpr Team kTeam = Team::kBlock;
  Matrix from, sums;
  int width, begin, end, segments, classes;
  RowClasses index;
  bool clear;
};

// A row is a class, to whose sum it adds those of all segments.
struct AddSegments {
  static constexpr Team kTeam = Team::kNarrow;
  Matrix parts, sums;
  int width, segments, classes;

  int columns() const { return width; }
};

// Writes a row of `out`, which is [rows, groups × classes].
struct OneHot {
  static constexpr Team kTeam = Team::kNarrow;
  RowClasses index;
  int groups, classes;
  Matrix out;

  int columns() const { return groups * classes; }
};

// Its one row turns counts[begin, end) into running totals from `start`, with the grand total after them.
struct RunningTotals {
  static constexpr Team kTeam = Team::kBlock;
  int* counts;
  int begin, end, start;
  int* owners;   // If not null, it gets the place i at each of the counts[i] numbers that fall to i.
  int* mailbox;  // If not null, it gets the grand total too.
};

// A row is kChunk parameters, whose gradients it clears.
struct Adam {
  static constexpr Team kTeam = Team::kNarrow;
  static constexpr int kChunk = 256;
  float *values, *gradients, *first_moments, *second_moments;
  float rate, l2, first_correction, second_correction;
  int* not_finite;  // It is set to 1 if a value is no longer finite.

  static int columns() { return kChunk; }
};

inline constexpr KernelList<Copy, GatherRows, SumSegment, AddSegments, OneHot, RunningTotals, Adam> kBasicKernels;

}  // namespace wordlaws::nn
