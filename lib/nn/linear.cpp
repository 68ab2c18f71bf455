#include "nn/linear.h"

#include <algorithm>
#include <cmath>

namespace wordlaws::nn {

IndexedSum::IndexedSum(Context& context, int classes, int width)
    : backend_(context.backend),
      classes_(classes),
      width_(width),
      most_segments_(std::clamp(4096 / classes, 1, backend_.wants_many_rows() ? 128 : 16)),
      parts_(context.tape(most_segments_ > 1 ? most_segments_ * classes : 0, width)) {}

void IndexedSum::add(const Matrix& rows, int begin, int end, const Matrix& sums, const int* index,
                     int index_stride) const {
  // A segment has its own copy of the sums, which pays only if it has many more rows than that.
  const int segments = std::clamp((end - begin) / std::max(256, 8 * classes_) / 2 * 2, 1, most_segments_);
  const bool divided = segments > 1;
  backend_.run(Work::kHeavy, 0, segments,
               {SumByIndex{rows, divided ? parts_ : sums, width_, begin, end, segments, classes_, index, index_stride,
                           divided}});
  if (divided) backend_.run(Work::kVector, 0, classes_, {AddSegments{parts_, sums, width_, segments, classes_}});
}

Projection::Projection(Context& context, const Tensor& weight, int first_column, int inputs)
    : weights_(context.backend.make_weights(
          {weight.matrix().from_column(first_column),
           context.training ? weight.gradient_matrix().from_column(first_column) : Matrix{}, weight.rows, inputs,
           context.precision})) {
  context.weights.push_back(weights_);
}

LinearTensors::LinearTensors(Parameters& parameters, const std::string& name, int inputs, int outputs, bool trained)
    : weight(parameters.declare({.name = name + ".weight",
                                 .rows = outputs,
                                 .columns = inputs,
                                 .spread = 1 / std::sqrt(static_cast<float>(inputs)),
                                 .trained = trained})),
      bias(parameters.declare(
          {.name = name + ".bias", .rows = 0, .columns = outputs, .spread = weight.spread, .trained = trained})) {}

Linear::Linear(Context& context, const std::string& name, int inputs, int outputs)
    : tensors_(context.parameters, name, inputs, outputs, true),
      projection_(context, tensors_.weight),
      bias_sum_(context, 1, outputs) {}

void Linear::add_gradient(const Matrix& dy, const Matrix& x, int begin, int end) const {
  projection_.add_gradient(dy, x, begin, end);
  bias_sum_.add(dy, begin, end, tensors_.bias.gradient_matrix());
}

}  // namespace wordlaws::nn
