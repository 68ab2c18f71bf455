#include "nn/linear.h"

namespace wordlaws::nn {
namespace {

int first_column_of(const Tensor& tensor, int block, const Layout& layout) {
  int column = 0;
  for (int i = 0; i < block; ++i) column += layout.pitch(tensor.shape.columns[i]);
  return column;
}

}  // namespace

Projection::Projection(Network& network, const Tensor& weight, int column_block)
    : network_(network),
      weight_(weight),
      first_column_(first_column_of(weight, column_block, network.layout())),
      inputs_(network.layout().pitch(weight.shape.columns[column_block])),
      weights_(network.make_weights(weight, first_column_, inputs_)) {}

void Projection::add_gradient(const Matrix& dy, const Matrix& x, int begin, int end) const {
  const Matrix sums = network_.gradient_matrix(weight_).from_column(first_column_);
  network_.backend().add({.dy = dy, .x = x, .sums = sums, .outputs = weight_.padded_rows, .inputs = inputs_}, begin,
                         end);
}

Linear::Linear(Network& network, const LinearShape& shape, std::size_t rows)
    : Projection(network, network.declare(shape.weight())),
      bias_(network.declare(shape.bias())),
      bias_sum_(IndexedSum::make(network, {.rows = rows, .width = shape.outputs, .precision = network.precision()})) {}

void Linear::add_gradients(const Matrix& dy, const Matrix& x, int begin, int end) const {
  add_gradient(dy, x, begin, end);
  bias_sum_->add(dy, begin, end, network_.gradient_matrix(bias_), {});
}

}  // namespace wordlaws::nn
