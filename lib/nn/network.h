// What the layers of one network share. Layers own their activations, but not their parameters: those are lent to the
// network for a step, so that many agents can take turns with one set of activations.
#pragma once

#include "nn/backend.h"
#include "nn/parameters.h"

namespace wordlaws::nn {

enum class Use { kTraining, kEvaluation };

class Network {
 public:
  Network(Backend& backend, ParameterLayout& parameters, Use use, Precision precision)
      : backend_(backend), parameters_(parameters), use_(use), precision_(precision) {}
  Network(const Network&) = delete;

  Backend& backend() const { return backend_; }
  const Layout& layout() const { return backend_.layout(); }
  bool is_trained() const { return use_ == Use::kTraining; }
  // The operands of products have the first precision, and their wide results the second.
  Precision precision() const { return precision_; }
  Precision product_precision() const { return layout().rounds_products ? precision_ : Precision::kF32; }

  // Layers call these while they are built, and then their owner calls `complete`.
  const Tensor& declare(const TensorShape& shape) { return parameters_.declare(shape); }
  PackedWeights* make_weights(const Tensor& tensor, int first_column, int inputs);
  // Allocates what only backward needs. It has no data unless the network is trained.
  Matrix tape(std::size_t rows, int columns, Precision precision = Precision::kF32) const;
  void complete();

  // Takes up the arenas of an agent. It must be called again whenever their values have changed.
  void load(float* values, float* gradients);
  Matrix matrix(const Tensor& tensor) const { return tensor.in(values_); }
  Matrix gradient_matrix(const Tensor& tensor) const { return tensor.in(gradients_); }
  float* values(const Tensor& tensor) const { return values_ + tensor.offset; }
  float* gradient(const Tensor& tensor) const { return gradients_ + tensor.offset; }

 private:
  Backend& backend_;
  ParameterLayout& parameters_;
  Use use_;
  Precision precision_;
  std::vector<PackedWeights*> weights_;
  float *values_ = nullptr, *gradients_ = nullptr;
  Matrix rounded_;  // It is a copy of the arena, [chunks_, Adam::kChunk], if products need one.
  int chunks_ = 0;
};

}  // namespace wordlaws::nn
