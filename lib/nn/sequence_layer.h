// What reads sequences: a layer that steps through a trie, a level at a time.
#pragma once

#include "nn/batch_rng.h"
#include "nn/matrix.h"

namespace wordlaws::nn {

class SequenceLayer {
 public:
  virtual ~SequenceLayer() = default;

  // Both are [nodes, hidden], and zero at the root. An output sums up the sequence so far, and a context is what the
  // next step begins from. For a plain recurrent layer both are its state.
  virtual const Matrix& outputs() const = 0;
  virtual const Matrix& contexts() const = 0;

  // It is called once for each batch, before any step.
  virtual void prepare() = 0;
  virtual void step(int level, const BatchRng& rng) = 0;
  // Goes back through all the levels that were stepped to, and adds the gradients of the parameters.
  virtual void backward(const Sparse& d_outputs, const Sparse& d_contexts) = 0;
};

}  // namespace wordlaws::nn
