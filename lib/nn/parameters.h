// A model's weights, under PyTorch's names, and Adam.
#pragma once

#include <deque>
#include <string>

#include "nn/backend.h"

namespace wordlaws::nn {

struct Tensor {
  std::string name;
  int rows, columns;  // a vector has no rows
  // The spread of the first values: uniform on ±spread, or normal.
  float spread;
  bool normal = false;
  bool transposed = false;  // PyTorch has it as [columns, rows]
  bool trained = false;     // some layer uses it; PyTorch leaves the others alone too
  float *values = nullptr, *gradient = nullptr, *first_moment = nullptr, *second_moment = nullptr;

  std::size_t size() const { return static_cast<std::size_t>(std::max(rows, 1)) * static_cast<std::size_t>(columns); }
  Matrix matrix() const { return {values, columns}; }
  Matrix gradient_matrix() const { return {gradient, columns}; }
};

class Parameters {
 public:
  explicit Parameters(Backend& backend) : backend_(backend), not_finite_(backend.allocate<int>(1)) {}

  // Makes the tensor, unless a layer of the same name has done so: layers for training and for evaluation share them.
  const Tensor& declare(const Tensor& tensor);
  const std::deque<Tensor>& tensors() const { return tensors_; }

  // A tensor's first values depend on the seed and its name alone.
  void initialise(std::uint64_t seed);
  // Step `step`, from 1, of Adam; it clears the gradients. Returns false if a value is no longer finite.
  bool update(std::uint64_t step, double rate, double l2);

 private:
  Backend& backend_;
  std::deque<Tensor> tensors_;
  int* not_finite_;
};

// What the layers of one network share.
struct Context {
  Backend& backend;
  Parameters& parameters;
  Precision precision;
  bool training;
  std::vector<Weights*> weights{};  // to be refreshed before the network runs

  // For what only backward needs: no data unless the network is for training.
  Matrix tape(std::size_t rows, int columns, Precision kind = Precision::kF32) const {
    return training ? backend.matrix(rows, columns, kind) : Matrix{};
  }
};

}  // namespace wordlaws::nn
