// The kernels of softmax outputs at the nodes of a trie. All sequences through a node share its distributions.
#pragma once

#include "nn/batch_rng.h"
#include "nn/kernels/trie.h"

namespace wordlaws::nn {

// A row of each of these kernels is an item: a node with `groups` distributions over `classes` values.
struct HeadTape {
  TrieView trie;
  Targets targets;
  const int* nodes;  // It is [items]. If null, the item is the node.
  int groups, classes, positions;
  Matrix log_p;  // It is [items, groups × classes], in f32.
};

// The products, in f32, become probabilities.
struct LogSoftmax {
  static constexpr Team kTeam = Team::kNarrow;
  HeadTape tape;
  Matrix products;
  const float* bias;

  int columns() const { return tape.classes; }
};

enum class Choice { kSample, kLikeliest, kGiven };

// Writes the targets, and the length of each sequence that ends, which it does with a 0 if there is an EOS.
struct ChooseSymbol {
  static constexpr Team kTeam = Team::kNarrow;
  HeadTape tape;
  Matrix probabilities;
  Choice choice;
  bool has_eos;
  BatchRng rng;
};

struct ScoreTargets {
  static constexpr Team kTeam = Team::kNarrow;
  HeadTape tape;
  float* scores;  // They are log-probabilities, [sequences, positions].
  int* guesses;   // They are laid out as the targets, or null.
};

// Finds the gradient of −Σ coefficient × log p(target) − Σ entropy coefficient × entropy.
struct SoftmaxBackward {
  static constexpr Team kTeam = Team::kNarrow;
  HeadTape tape;
  const float* coefficients;          // They are [sequences, positions].
  const float* entropy_coefficients;  // They are [sequences], or null.
  Matrix sums, d_products;            // They are [items, groups × classes]. The first is local, in f32.

  int columns() const { return tape.groups * tape.classes; }
};

// A row is a sequence, and the items are nodes. It finds the mean entropy of the sequence's positions.
struct MeanEntropy {
  static constexpr Team kTeam = Team::kNarrow;
  HeadTape tape;
  float* entropies;  // They are [sequences].

  int columns() const { return tape.classes; }
};

inline constexpr KernelList<LogSoftmax, ChooseSymbol, ScoreTargets, SoftmaxBackward, MeanEntropy> kHeadKernels;

}  // namespace wordlaws::nn
