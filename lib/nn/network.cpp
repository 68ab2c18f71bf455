#include "nn/network.h"

#include "nn/kernels/basic.h"

namespace wordlaws::nn {

PackedWeights* Network::make_weights(const Tensor& tensor, int first_column, int inputs) {
  return weights_.emplace_back(backend_.make_weights({.offset = tensor.offset + first_column,
                                                      .stride = tensor.stride,
                                                      .outputs = tensor.padded_rows,
                                                      .inputs = inputs,
                                                      .precision = precision_,
                                                      .runs_backward = is_trained()}));
}

Matrix Network::tape(std::size_t rows, int columns, Precision precision) const {
  return is_trained() ? backend_.matrix(rows, columns, precision) : Matrix{};
}

void Network::complete() {
  chunks_ = parameters_.chunks();
  if (product_precision() != Precision::kF32) rounded_ = backend_.matrix(chunks_, Adam::kChunk, precision_);
}

void Network::load(float* values, float* gradients) {
  values_ = values;
  gradients_ = gradients;
  const Matrix arena{values, Adam::kChunk};
  if (rounded_.data != nullptr) backend_.run(0, chunks_, {Copy{arena, rounded_, Adam::kChunk}});
  backend_.load(weights_, rounded_.data != nullptr ? rounded_ : arena);
}

}  // namespace wordlaws::nn
