// The kernels of the agents.
#pragma once

#include "nn/trie.h"

namespace wordlaws {

// A row is a sequence, which it fills with 0s and makes as long as it can be.
struct BlankSequence {
  static constexpr nn::Team kTeam = nn::Team::kThread;
  nn::Sequences sequences;
};

inline constexpr nn::KernelList<BlankSequence> kAgentKernels;

}  // namespace wordlaws
