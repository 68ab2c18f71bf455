// The plain types that kernel bodies and back ends share.
#pragma once

#include "nn/matrix.h"

namespace wordlaws::nn {

// This is a row of a Matrix, in either precision.
struct Values {
  char* address;
  bool is_half;

  WL_ANYWHERE static Values of(const Matrix& matrix, int row) {
    return {matrix.address(row), matrix.precision == Precision::kBf16};
  }
  WL_ANYWHERE Values operator+(std::ptrdiff_t columns) const {
    return {address + columns * (is_half ? 2 : 4), is_half};
  }
};

// This is the row that a kernel is run on.
struct Row {
  int index;
  int local_index;  // This is its number in a local matrix.
  float* scratch;
};

// Each member of a team gives a value, and gets the sum up to and with its own, and the whole sum.
struct Tally {
  int through, total;
};

// This is one term of a weighted sum of a matrix's rows.
struct WeightedRow {
  int row;
  float weight;
};

}  // namespace wordlaws::nn
