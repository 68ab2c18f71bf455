// An objective is the expectation of a cost. It gives each symbol that the sender chose its coefficient: the cost that
// the symbol is charged, less a baseline.
#pragma once

#include "game/estimators/kernels.h"
#include "game/seats.h"
#include "game/settings.h"

namespace wordlaws {

// The objectives remember these between steps, on the device.
struct ObjectiveMemory {
  ObjectiveState* state;
  float* input_baselines;  // They are [all meanings].
};

struct ObjectiveInputs {
  const GameSettings& settings;
  const Seats& seats;
  ObjectiveMemory memory;
  Costs costs;
};

class Objective {
 public:
  virtual ~Objective() = default;
  // Finds the coefficients of the batch that was just played, and moves the state on.
  virtual void weigh(std::uint64_t step) = 0;
};

struct ObjectiveType {
  std::string_view name;
  std::unique_ptr<Objective> (*make)(const ObjectiveInputs& inputs);
  bool has_prior = false;
  bool has_beta = false;  // It then has a critic for its baseline.
  double default_entropy = 0.5;
};

// Returns the table of objectives, each of which has a file in objectives/.
std::span<const ObjectiveType> objective_types();
inline const ObjectiveType& objective_type(ObjectiveKind kind) { return objective_types()[static_cast<int>(kind)]; }

// Returns the layers of the critic, which estimates the cost to come from the sender's state.
std::array<nn::LinearShape, 2> critic_shapes(int hidden);

}  // namespace wordlaws
