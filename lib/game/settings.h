// All that describes a game.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "language/prior.h"
#include "nn/stack_lstm.h"

namespace wordlaws {

enum class TaskKind { kReconstruction, kDiscrimination };
enum class EstimatorKind { kReinforce, kGumbel, kStraightThrough };
enum class MeaningReader { kLinear, kLstm };
enum class MeaningWriter { kLinear, kLstm, kBlindLstm };
enum class BaselineKind { kRunning, kPerInput };
// This is a place in objective_types().
enum class ObjectiveKind : int {};

// A plain receiver is one cell, and a Stack LSTM has a cell for its controller.
struct ReceiverKind {
  nn::CellKind cell = nn::cell_named("lstm");
  bool has_stack = false;
};

struct GameSettings {
  std::string space = "zipf:100";
  std::optional<double> test_fraction;  // By default it is a tenth for attributes and Dyck strings, and otherwise 0.
  TaskKind task = TaskKind::kReconstruction;
  std::optional<int> candidates = 10;  // Without a number, they are the batch's targets.
  MeaningReader meaning_reader = MeaningReader::kLinear;
  MeaningWriter meaning_writer = MeaningWriter::kLinear;
  int alphabet = 4, max_length = 8;
  FinalEos final_eos = FinalEos::kForced;
  bool fixed_length = false;
  double noise = 0;

  nn::CellKind sender = nn::cell_named("lstm");
  ReceiverKind receiver;
  nn::Branching branching = nn::Branching::kLearned;
  double pop_bound = 2, push_bound = 2, read_bound = 2;
  nn::StackOutput guess_from = nn::StackOutput::kRead;
  bool stack_norm = false;
  int hidden = 128, receiver_hidden = 0, embedding = 32, receiver_embedding = 0;
  int sender_layers = 1, receiver_layers = 1;
  bool layer_norm = false, receiver_layer_norm = false;
  double dropout = 0;

  EstimatorKind estimator = EstimatorKind::kReinforce;
  double temperature = 1, temperature_decay = 1, min_temperature = 0.1;
  bool learns_temperature = false;

  ObjectiveKind objective{};
  std::string prior = "learned";
  std::optional<double> beta;  // Without one, REWO anneals it.
  double rewo_target = 0.3;
  BaselineKind baseline = BaselineKind::kRunning;
  std::optional<double> entropy;
  double length_penalty = 0;
  std::optional<double> loss_divisor = 1;  // Without one, it is the number of a meaning's attributes.
  bool impatient = false, lazy = false;
  double lazy_divisor = 10;
  int batch = 512;

  MessageSpace messages() const {
    return {alphabet, max_length, fixed_length ? FinalEos::kFree : final_eos, !fixed_length};
  }
  bool is_relaxed() const { return estimator != EstimatorKind::kReinforce; }
  bool discriminates() const { return task == TaskKind::kDiscrimination; }
  bool reads_sequences() const { return meaning_reader != MeaningReader::kLinear; }
  bool writes_sequences() const { return meaning_writer != MeaningWriter::kLinear; }
};

}  // namespace wordlaws
