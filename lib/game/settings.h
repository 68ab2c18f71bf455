// All that describes a game.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "language/prior.h"
#include "nn/stack_lstm.h"

namespace wordlaws {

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
  MeaningReader meaning_reader = MeaningReader::kLinear;
  MeaningWriter meaning_writer = MeaningWriter::kLinear;
  int alphabet = 4, max_length = 8;
  FinalEos final_eos = FinalEos::kForced;
  double noise = 0;

  nn::CellKind sender = nn::cell_named("lstm");
  ReceiverKind receiver;
  nn::Branching branching = nn::Branching::kLearned;
  double pop_bound = 2, push_bound = 2, read_bound = 2;
  nn::StackOutput guess_from = nn::StackOutput::kRead;
  bool stack_norm = false;
  int hidden = 128, receiver_hidden = 0, embedding = 32;
  bool layer_norm = false;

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

  MessageSpace messages() const { return {alphabet, max_length, final_eos}; }
  bool reads_sequences() const { return meaning_reader != MeaningReader::kLinear; }
  bool writes_sequences() const { return meaning_writer != MeaningWriter::kLinear; }
};

}  // namespace wordlaws
