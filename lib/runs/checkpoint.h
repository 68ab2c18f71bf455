// A model as a safetensors file. Weights and buffers have the names and shapes of the same game in PyTorch; what
// that lacks is under "wordlaws." and "adam.".
#pragma once

#include "io/safetensors.h"
#include "runs/model.h"

namespace wordlaws {

void save_checkpoint(const Model& model, const std::string& path);

class Checkpoint {
 public:
  // Throws Error if the file is damaged, or of a later format.
  explicit Checkpoint(const std::string& path);

  const Settings& settings() const { return settings_; }
  std::uint64_t step() const { return step_; }
  // A user's table of meanings need not exist any more, but a file of vectors must.
  Space space() const;
  void restore(Model& model) const;
  // It needs only that the model's space is like this one's.
  void restore_agents(Model& model) const;

 private:
  TensorFile file_;
  Settings settings_;
  std::uint64_t step_;
};

}  // namespace wordlaws
