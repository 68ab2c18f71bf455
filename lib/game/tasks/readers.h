// From a meaning to a vector, such as the sender's first state. A reader works on a batch's different meanings.
#pragma once

#include "game/agents/sender.h"
#include "game/settings.h"
#include "game/tasks/meanings.h"

namespace wordlaws {

struct ReaderShape {
  std::string name;  // It is that of its linear layer.
  MeaningReader kind;
  int embedding, hidden;
  int rows;  // It reads up to so many meanings at once.
};

inline ReaderShape encoder_shape(const GameSettings& settings, int rows) {
  return {"space.encoder", settings.meaning_reader, settings.embedding, settings.hidden, rows};
}

class Reader {
 public:
  static std::unique_ptr<Reader> make(nn::Network& network, const MeaningTable& table, const ReaderShape& shape);
  virtual ~Reader() = default;

  // Returns the kernel that writes the vectors of rows 1 to meanings.count to `out`.
  virtual nn::Op read(const DistinctMeanings& meanings, const nn::Matrix& out) = 0;
  virtual void backward(const nn::Matrix& d_states) = 0;
};

}  // namespace wordlaws
