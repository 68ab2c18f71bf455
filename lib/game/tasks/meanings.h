// A space of meanings on the device.
#pragma once

#include "game/tasks/space.h"
#include "nn/trie.h"

namespace wordlaws {

struct MeaningTable {
  MeaningTable(nn::Backend& backend, const Space& meanings);

  // A row has an end mark, 0, after the meaning's values.
  int stride() const { return space.width + 1; }

  const Space& space;
  const int* values;              // They are [meanings, stride()].
  const double* training_totals;  // They are running totals of the frequencies, in which test meanings count 0.
  nn::Matrix features;            // It is [meanings, dimensions], in f32.
};

// These are some of a table's rows, with their lengths.
class MeaningRows {
 public:
  MeaningRows(nn::Backend& backend, const MeaningTable& table, int rows);

  void fetch(const int* meanings, int count) const;
  const nn::Sequences& sequences() const { return sequences_; }

 private:
  nn::Backend& backend_;
  const int* table_;
  nn::Sequences sequences_;
};

}  // namespace wordlaws
