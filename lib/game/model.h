// All that a run learns and remembers, on its device. Games for training and for evaluation share one.
#pragma once

#include "game/space.h"
#include "nn/parameters.h"

namespace wordlaws {

struct Model {
  Model(nn::Backend& device, const Settings& game_settings, const Space& meanings);
  // Once the games have declared their weights.
  void initialise();

  // A row of `table` has an end mark 0 after the meaning's values.
  int table_width() const { return space.width + 1; }

  nn::Backend& backend;
  const Settings& settings;
  const Space& space;
  nn::Parameters parameters;
  const int* table;
  const double* training_totals;  // running totals of the weights, with 0 for test meanings
  nn::Trend* trend;
  float* input_baselines;
  std::uint64_t step = 0;
};

// Meanings as rows of values, as Model::table has them.
class MeaningRows {
 public:
  MeaningRows(const Model& model, int rows);
  void fetch(const int* meanings, int count) const;

  int* values() const { return values_; }
  int* lengths() const { return lengths_; }

 private:
  const Model& model_;
  int *values_, *lengths_;
};

}  // namespace wordlaws
