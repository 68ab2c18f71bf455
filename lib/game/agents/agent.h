// What an agent has learnt: its weights and its optimiser's state. Its activations are apart, in a Sender or a
// Receiver, which any number of agents can share.
#pragma once

#include "nn/network.h"

namespace wordlaws {

struct AdamSettings {
  double learning_rate, l2;
};

class Agent {
 public:
  // It has these arrays for each tensor.
  enum Array { kValues, kGradient, kFirstMoment, kSecondMoment };

  // All layers must have declared their tensors by now.
  Agent(nn::Backend& backend, const nn::ParameterLayout& layout, std::string stored_prefix = "");

  const std::deque<nn::Tensor>& tensors() const { return layout_.tensors(); }
  // These have the values in PyTorch's order.
  std::vector<float> read(const nn::Tensor& tensor, Array array) const;
  void write(const nn::Tensor& tensor, Array array, const std::vector<float>& values);

  // Gives it the first weights of a seed, and a new optimiser.
  void reset(std::uint64_t seed);
  void copy_weights(const Agent& other);
  void clear_gradients() { clear(kGradient); }
  // It must be called after the weights have changed, and before the network runs.
  void lend_to(nn::Network& network) const { network.load(arenas_[kValues], arenas_[kGradient]); }
  // Takes a step of Adam, unless it is frozen, and clears the gradients. If a weight is no longer finite, it sets the
  // flag, which is on the device.
  void update(const AdamSettings& adam, int* not_finite);

  std::string prefix;  // It stands before the names of its tensors in a checkpoint.
  std::uint64_t updates = 0;
  bool is_frozen = false;

 private:
  void clear(Array array) { backend_.copy_bytes(arenas_[array], nullptr, layout_.size() * sizeof(float)); }

  nn::Backend& backend_;
  const nn::ParameterLayout& layout_;
  std::array<float*, 4> arenas_{};
};

}  // namespace wordlaws
