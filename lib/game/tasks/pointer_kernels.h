// The kernels of the discrimination task. A guess is one game at one of the positions where its receiver points.
#pragma once

#include "nn/batch_rng.h"
#include "nn/trie.h"

namespace wordlaws {

// A row is a game. Its first candidate is its target, and the rest are drawn from the others of the target's split.
struct DrawCandidates {
  static constexpr nn::Team kTeam = nn::Team::kThread;
  const int* meanings;
  const int *pool, *places;  // The pool has the training meanings and then the test ones. Both are [all meanings].
  int training, all, count;
  nn::BatchRng rng;
  int* shown;  // They are [rows, count].
};

// It sets to[row] = tanh(from[row]).
struct Squash {
  static constexpr nn::Team kTeam = nn::Team::kNarrow;
  nn::Matrix from, to;
  int width;

  int columns() const { return width; }
};

struct Pointing {
  nn::TrieView receiver;
  nn::Targets targets;
  int rows, positions, guesses;  // A game has so many guesses: one, or one for each position.
  int count, width;              // A game has so many candidates, whose views are so wide.
  bool is_of_batch;              // All games then have the same candidates, and game i has its target at i.
  const int* shown;              // They are the candidates' meanings, [rows, count] or else [count].
  const int* view_rows;          // They are laid out as those. If null, a meaning's view is the row after its number.
  nn::Matrix views;              // It is [1 + different candidates, width].
  nn::Matrix heard;              // It is the receiver's output at each guess, [rows × guesses, width].
  nn::Matrix weights;  // It is [rows × guesses, count], in f32: probabilities, and then the scores' gradients.
};

// A row is a guess. It finds the target's log-probability, and at a message's end the meaning pointed at.
struct PointAt {
  static constexpr nn::Team kTeam = nn::Team::kNarrow;
  Pointing of;
  nn::Matrix outputs;
  const int* table;  // It is [all meanings, targets.stride].
  float* scores;     // They are [rows, positions].
  int* guessed;      // They are laid out as the targets.

  int columns() const { return of.width; }
};

// A row is a guess. It finds the gradients of its scores, and of what it heard.
struct PointBackward {
  static constexpr nn::Team kTeam = nn::Team::kNarrow;
  Pointing of;
  const float* coefficients;  // They are [rows, positions].
  nn::Matrix d_heard;

  int columns() const { return of.width; }
  int scratch() const { return of.width; }
};

// A row is one of the receiver's nodes, at which it sums the gradients of the guesses made there.
struct HeardBackward {
  static constexpr nn::Team kTeam = nn::Team::kWide;
  Pointing of;
  nn::Matrix d_heard, d_outputs;

  int scratch() const { return of.width; }
  nn::Precision precision() const { return d_outputs.precision; }
};

// A row is a node of the candidates' trie. It finds the gradient of what was squashed into its view.
struct ViewBackward {
  static constexpr nn::Team kTeam = nn::Team::kWide;
  Pointing of;
  nn::TrieView candidates;
  nn::Matrix d_products;

  int scratch() const { return of.width; }
  nn::Precision precision() const { return d_products.precision; }
};

inline constexpr nn::KernelList<DrawCandidates, Squash, PointAt, PointBackward, HeardBackward, ViewBackward>
    kPointerKernels;

}  // namespace wordlaws
