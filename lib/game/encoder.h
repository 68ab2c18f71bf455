// From a meaning to the sender's first state. It works on the first level of the sender's tree: the batch's different
// meanings.
#pragma once

#include <memory>

#include "game/model.h"
#include "nn/tree.h"

namespace wordlaws {

class Encoder {
 public:
  // For up to `rows` meanings at once.
  static std::unique_ptr<Encoder> make(nn::Context& context, const Model& model, int rows);
  virtual ~Encoder() = default;

  // Returns the kernel that writes the states of nodes 1 … count to `out`.
  virtual nn::Op encode(const int* meanings, int count, const nn::Matrix& out) = 0;
  virtual void backward(const nn::Matrix& d_states, int count) = 0;
};

}  // namespace wordlaws
