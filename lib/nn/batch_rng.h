// The random numbers of a batch. Each depends on its row and position alone, never on who asks for it first.
#pragma once

#include "core/random.h"

namespace wordlaws::nn {

struct BatchRng {
  Random random;
  std::uint64_t step, first_row;
  std::uint64_t stream = 0;

  // Each use of randomness takes a stream of its own.
  BatchRng in_stream(std::uint64_t number) const { return {random, step, first_row, number}; }

  WL_ANYWHERE std::array<std::uint64_t, 4> at(int row, int position) const {
    return random.at(step, first_row + static_cast<std::uint64_t>(row), static_cast<std::uint64_t>(position), stream);
  }
};

}  // namespace wordlaws::nn
