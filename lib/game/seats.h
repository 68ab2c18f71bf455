// What a task or an estimator is built on: the two agents' activations, and the networks to which it may add layers.
#pragma once

#include "game/agents/receiver.h"
#include "game/agents/sender.h"

namespace wordlaws {

struct Seats {
  nn::Backend& backend;
  nn::Network &sender_network, &receiver_network;
  Sender& sender;
  Receiver& receiver;
  int rows;  // A batch has at most so many games, and in training exactly so many.
};

}  // namespace wordlaws
