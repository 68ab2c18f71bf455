// Sums of rows by class, which give the gradients of biases and tables. Their order depends on the counts alone.
#pragma once

#include "nn/kernels/basic.h"
#include "nn/network.h"

namespace wordlaws::nn {

struct IndexedSumShape {
  std::size_t rows;  // It adds at most so many at once.
  int width;
  Precision precision;
  int classes = 1, groups = 1;
};

class IndexedSum {
 public:
  // Returns null unless the network is trained.
  static std::unique_ptr<IndexedSum> make(Network& network, const IndexedSumShape& shape);
  virtual ~IndexedSum() = default;

  // Adds each of rows [begin, end) to a row of `sums`, which is [groups × classes, width], for each group.
  // `index` begins with the classes of row `begin`.
  virtual void add(const Matrix& rows, int begin, int end, const Matrix& sums, const RowClasses& index) const = 0;
};

}  // namespace wordlaws::nn
