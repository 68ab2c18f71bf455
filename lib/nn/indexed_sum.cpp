#include "nn/indexed_sum.h"

#include <algorithm>

namespace wordlaws::nn {
namespace {

// For a few threads: each adds a segment of the rows into a copy of the sums, and then the copies are added.
class SegmentedSum final : public IndexedSum {
 public:
  SegmentedSum(Backend& backend, const IndexedSumShape& shape)
      : backend_(backend),
        shape_(shape),
        most_segments_(std::clamp(4096 / shape.classes, 1, 16)),
        parts_(backend.matrix(most_segments_ > 1 ? most_segments_ * shape.classes : 0, shape.width)) {}

  void add(const Matrix& rows, int begin, int end, const Matrix& sums, const RowClasses& index) const override {
    // A copy of the sums pays only if its segment has many more rows than it.
    const int segments = std::clamp((end - begin) / std::max(256, 8 * shape_.classes) / 2 * 2, 1, most_segments_);
    const bool is_divided = segments > 1;
    for (int group = 0; group < shape_.groups; ++group) {
      const Matrix own = sums.numbered_from(-group * shape_.classes);
      backend_.run(0, segments,
                   {SumSegment{.from = rows,
                               .sums = is_divided ? parts_ : own,
                               .width = shape_.width,
                               .begin = begin,
                               .end = end,
                               .segments = segments,
                               .classes = shape_.classes,
                               .index = {index.values + group, index.stride},
                               .clear = is_divided}});
      if (is_divided)
        backend_.run(0, shape_.classes, {AddSegments{parts_, own, shape_.width, segments, shape_.classes}});
    }
  }

 private:
  Backend& backend_;
  IndexedSumShape shape_;
  int most_segments_;
  Matrix parts_;  // It is [segments × classes, width].
};

// With very many threads, the sum is the product of the rows with their classes' one-hot vectors.
class OneHotSum final : public IndexedSum {
 public:
  OneHotSum(Backend& backend, const IndexedSumShape& shape)
      : backend_(backend),
        shape_(shape),
        one_hot_(backend.matrix(shape.rows, shape.groups * shape.classes, shape.precision)) {
    if (shape.classes == 1) fill(static_cast<int>(shape.rows), {});
  }

  void add(const Matrix& rows, int begin, int end, const Matrix& sums, const RowClasses& index) const override {
    if (shape_.classes > 1) fill(end - begin, index);
    backend_.add({.dy = one_hot_.numbered_from(begin),
                  .x = rows,
                  .sums = sums,
                  .outputs = one_hot_.stride,
                  .inputs = backend_.layout().pitch(shape_.width)},
                 begin, end);
  }

 private:
  void fill(int rows, const RowClasses& index) const {
    backend_.run(0, rows, {OneHot{index, shape_.groups, shape_.classes, one_hot_}});
  }

  Backend& backend_;
  IndexedSumShape shape_;
  Matrix one_hot_;  // It is [rows, groups × classes].
};

}  // namespace

std::unique_ptr<IndexedSum> IndexedSum::make(Network& network, const IndexedSumShape& shape) {
  if (!network.is_trained()) return nullptr;
  if (network.layout().sums_by_product) return std::make_unique<OneHotSum>(network.backend(), shape);
  return std::make_unique<SegmentedSum>(network.backend(), shape);
}

}  // namespace wordlaws::nn
