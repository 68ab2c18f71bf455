// Linear maps.
#pragma once

#include "nn/indexed_sum.h"

namespace wordlaws::nn {

// It computes y = x Wᵀ, where W is one block of a tensor's columns.
class Projection {
 public:
  Projection(Network& network, const Tensor& weight, int column_block = 0);

  Multiply forward(const Matrix& x, const Matrix& y) const { return {weights_, x, y}; }
  Multiply backward(const Matrix& dy, const Matrix& dx) const { return {weights_, dy, dx, /*backward=*/true}; }
  void add_gradient(const Matrix& dy, const Matrix& x, int begin, int end) const;

 protected:
  Network& network_;
  const Tensor& weight_;

 private:
  int first_column_, inputs_;
  PackedWeights* weights_;
};

// Makes a product add to its result.
inline Multiply accumulating(Multiply product) {
  product.accumulate = true;
  return product;
}

// It stands for the tensors of PyTorch's Linear.
struct LinearShape {
  std::string name;
  int inputs, outputs;

  TensorShape weight() const { return {name + ".weight", {outputs}, {inputs}, Initialiser::for_inputs(inputs)}; }
  TensorShape bias() const { return {name + ".bias", {}, {outputs}, Initialiser::for_inputs(inputs)}; }
};

// The kernel that takes the products adds the bias.
class Linear : public Projection {
 public:
  // Its gradient is summed over at most `rows`.
  Linear(Network& network, const LinearShape& shape, std::size_t rows);

  const float* weights() const { return network_.values(weight_); }
  const float* bias() const { return network_.values(bias_); }
  // Adds the gradients of both the weights and the bias.
  void add_gradients(const Matrix& dy, const Matrix& x, int begin, int end) const;

 private:
  const Tensor& bias_;
  std::unique_ptr<IndexedSum> bias_sum_;
};

}  // namespace wordlaws::nn
