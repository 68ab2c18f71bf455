// Linear maps, and the ordered sums that give the gradients of biases and tables.
#pragma once

#include "nn/parameters.h"

namespace wordlaws::nn {

// sums[index[i]] += rows[i], in an order that depends on the counts alone.
class IndexedSum {
 public:
  IndexedSum(Context& context, int classes, int width);
  // `index` is that of row `begin`; null puts every row in class 0.
  void add(const Matrix& rows, int begin, int end, const Matrix& sums, const int* index = nullptr,
           int index_stride = 1) const;

 private:
  Backend& backend_;
  int classes_, width_, most_segments_;
  Matrix parts_;
};

// y = x Wᵀ, where W is `inputs` columns of a tensor from `first_column` on.
class Projection {
 public:
  Projection(Context& context, const Tensor& weight, int first_column, int inputs);
  Projection(Context& context, const Tensor& weight) : Projection(context, weight, 0, weight.columns) {}

  Multiply forward(const Matrix& x, const Matrix& y, bool accumulate = false) const {
    return {weights_, x, y, false, accumulate};
  }
  Multiply backward(const Matrix& dy, const Matrix& dx, bool accumulate = false) const {
    return {weights_, dy, dx, true, accumulate};
  }
  void add_gradient(const Matrix& dy, const Matrix& x, int begin, int end) const {
    weights_->add_gradient(dy, x, begin, end);
  }

 private:
  Weights* weights_;
};

// The tensors of PyTorch's Linear.
struct LinearTensors {
  LinearTensors(Parameters& parameters, const std::string& name, int inputs, int outputs, bool trained);
  const Tensor &weight, &bias;
};

// The kernel that takes the products adds the bias.
class Linear {
 public:
  Linear(Context& context, const std::string& name, int inputs, int outputs);

  const Projection& projection() const { return projection_; }
  const float* weights() const { return tensors_.weight.values; }
  const float* bias() const { return tensors_.bias.values; }
  void add_gradient(const Matrix& dy, const Matrix& x, int begin, int end) const;

 private:
  LinearTensors tensors_;
  Projection projection_;
  IndexedSum bias_sum_;
};

}  // namespace wordlaws::nn
