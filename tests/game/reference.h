// The game in plain double precision, one row at a time and forward only. It shares no arithmetic with the engine,
// so one slip cannot hide in both; its gradients are central differences.
#pragma once

#include <map>

#include "runs/model.h"

namespace wordlaws::reference {

using Vector = std::vector<double>;
using Tensors = std::map<std::string, Vector>;  // as PyTorch lays them out

// The model's values or gradients.
Tensors tensors_of(const Model& model, Agent::Array array);

struct Row {
  int meaning;
  Message message, heard;
  std::vector<std::array<float, 3>> random_strengths{};
  std::vector<int> distractors{};
  double temperature = 1;
  // These are by position. A straight-through symbol is the soft one plus a constant offset, which is found if empty.
  std::vector<Vector> dropout_masks{}, gumbel_noise{}, offsets{};
};

struct Played {
  double loss = 0;
  bool right = true;
  Vector log_sender, entropy, log_prior;  // by position; the first two only where the sender chooses
  std::vector<Vector> sender_states, offsets;
};

Played play(const Settings& settings, const Space& space, const Tensors& weights, const Row& row);
double critic(const Tensors& weights, const Vector& state);

class Stack {
 public:
  // Pops, pushes and reads.
  Vector step(const Vector& value, double pop, double push, double reach);

 private:
  std::vector<Vector> values_;
  Vector strengths_;
};

}  // namespace wordlaws::reference
