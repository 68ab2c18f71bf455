// From a meaning to the sender's first state. A reader works on the batch's different meanings.
#pragma once

#include "game/agents/sender.h"
#include "game/settings.h"
#include "game/tasks/meanings.h"

namespace wordlaws {

class Reader {
 public:
  // It is part of the sender's network, and reads up to `rows` meanings at once.
  static std::unique_ptr<Reader> make(MeaningReader kind, nn::Network& network, const MeaningTable& table,
                                      const SenderShape& sender, int rows);
  virtual ~Reader() = default;

  // Returns the kernel that writes the states of nodes 1 to meanings.count to `out`.
  virtual nn::Op read(const DistinctMeanings& meanings, const nn::Matrix& out) = 0;
  virtual void backward(const nn::Matrix& d_states) = 0;
};

}  // namespace wordlaws
