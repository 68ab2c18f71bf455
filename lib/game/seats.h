// What a task or an estimator is built on: the two agents' activations, and the networks to which it may add layers.
#pragma once

#include "game/agents/receiver.h"
#include "game/agents/sender.h"

namespace wordlaws {

// A message of soft symbols ends at each position with some weight. Both are [rows, positions], or else null.
struct SoftEndings {
  float* weights = nullptr;
  float* losses = nullptr;  // These are of a guess after each position.
};

struct Seats {
  nn::Backend& backend;
  nn::Network &sender_network, &receiver_network;
  Sender& sender;
  Receiver& receiver;
  int rows;  // A batch has at most so many games, and in training exactly so many.
  SoftEndings endings{};
};

}  // namespace wordlaws
