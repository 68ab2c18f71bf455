// A schedule owns a run's agents, and says who plays at each step.
#pragma once

#include "game/game.h"

namespace wordlaws {

struct Pair {
  Agent &sender, &receiver;
};

class Schedule {
 public:
  // The environment's games must all have been made.
  static std::unique_ptr<Schedule> make(Environment& environment);
  virtual ~Schedule() = default;

  // Returns all its agents, as a checkpoint stores them.
  virtual std::vector<Agent*> agents() = 0;
  // Gives them their first weights.
  virtual void begin(std::uint64_t seed) = 0;
  // Returns the pair that plays a step, which counts from 1. A schedule may reset or replace agents here.
  virtual Pair pick(std::uint64_t step) = 0;
  // Returns the pair whose language is reported.
  virtual Pair reported() = 0;
};

}  // namespace wordlaws
