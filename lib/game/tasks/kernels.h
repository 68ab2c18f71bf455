// The kernels of the tasks: drawing meanings, reading them, and scoring a guess.
#pragma once

#include "core/sampling.h"
#include "nn/batch_rng.h"
#include "nn/trie.h"

namespace wordlaws {

// A row is a game of the batch.
struct DrawMeaning {
  static constexpr nn::Team kTeam = nn::Team::kThread;
  const double* totals;  // They are the running totals of the frequencies, [count].
  int count;
  nn::BatchRng rng;
  int* meanings;
};

// A row is one of `meanings`, whose values it copies. Its length counts through the first 0.
struct FetchMeaning {
  static constexpr nn::Team kTeam = nn::Team::kThread;
  const int* table;  // It is [all meanings, to.stride].
  const int* meanings;
  nn::Sequences to;
};

// A row is a node after the root. It gets the sum of a bias and of one row of weights for each value.
struct EncodeValues {
  static constexpr nn::Team kTeam = nn::Team::kNarrow;
  nn::Sequences values;
  int groups, classes, width;
  nn::Matrix weights;  // They are [groups × classes, width].
  const float* bias;
  nn::Matrix out;

  int columns() const { return width; }
};

// It sets out[row] = products[row] + bias.
struct AddBias {
  static constexpr nn::Team kTeam = nn::Team::kNarrow;
  nn::Matrix products;
  const float* bias;
  nn::Matrix out;
  int width;

  int columns() const { return width; }
};

// A row is a node of another trie, after its root. It gets the mean state along the sequence of that number.
struct PoolStates {
  static constexpr nn::Team kTeam = nn::Team::kNarrow;
  nn::TrieView trie;
  nn::Matrix states, out;
  int width;

  int columns() const { return width; }
};

// A row is a node.
struct PoolBackward {
  static constexpr nn::Team kTeam = nn::Team::kWide;
  nn::TrieView trie;
  const int* lengths;
  nn::Matrix d_pooled, d_states;  // They are [1 + sequences, width] and [nodes, width].
  int width;

  int scratch() const { return width; }
  nn::Precision precision() const { return d_states.precision; }
};

// A row is a game. It finds the loss, whether the guess is correct, and the coefficients of the scores.
struct ScoreGuess {
  static constexpr nn::Team kTeam = nn::Team::kThread;
  nn::Targets targets;
  const int* guesses;   // They are laid out as the targets.
  const float* scores;  // They and the coefficients are [rows, positions].
  float* coefficients;
  int groups, positions;
  float scale = 1, share = 1;  // They are 1 / the loss divisor, and 1 / the batch size.
  float *losses = nullptr, *correct = nullptr;
  // If they are not null, the first weigh the guesses after each position, and the second get their losses.
  const float* endings = nullptr;
  float* ending_losses = nullptr;
};

inline constexpr nn::KernelList<DrawMeaning, FetchMeaning, EncodeValues, AddBias, PoolStates, PoolBackward, ScoreGuess>
    kTaskKernels;

}  // namespace wordlaws
