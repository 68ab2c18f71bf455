// A schedule owns a run's agents, and says who plays at each step: one pair, a population, or generations of either.
#pragma once

#include <deque>

#include "game/game.h"
#include "runs/settings.h"

namespace wordlaws {

struct Pair {
  Agent &sender, &receiver;
};

// This is what happens in one step.
struct Turn {
  Pair pair;
  const Agent* teacher = nullptr;  // If there is one, the sender imitates it, and no game is played.
  bool trains_sender = true;
};

class Schedule {
 public:
  // The environment's games must all have been made.
  Schedule(Environment& environment, const Settings& settings);

  // Returns all its agents, as a checkpoint stores them.
  std::vector<Agent*> agents();
  // Gives them their first weights.
  void begin();
  // Returns the turn of a step, which counts from 1. Agents are reset or replaced here.
  Turn pick(std::uint64_t step);
  // Returns the pair whose language is reported.
  Pair reported() { return {senders.front(), receivers.front()}; }

  std::deque<Agent> senders, receivers;

 private:
  // An agent that is made before a later step has weights of its own, as has each member of a population.
  void renew(std::deque<Agent>& agents, std::size_t member, std::uint64_t step) const;

  const Settings& settings_;
  std::deque<Agent> teachers_;  // They are the last generation's senders.
};

}  // namespace wordlaws
