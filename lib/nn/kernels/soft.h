// The kernels of soft symbols, which are weights over the alphabet, and of dropout. Their tries share no nodes.
#pragma once

#include "nn/kernels/head.h"

namespace wordlaws::nn {

struct SoftSequences {
  Matrix weights, d_weights;  // They are [positions × sequences, symbols], in f32.
  int sequences, symbols;
  int first_level;  // The nodes of this level stand at position 0.
};

// A row is a node, which gets the weights of its position.
struct GatherSoft {
  static constexpr Team kTeam = Team::kNarrow;
  TrieView trie;
  SoftSequences soft;
  Matrix to;

  int columns() const { return soft.symbols; }
};

// A row is a node, from which it adds to the gradient of those weights.
struct AddSoftGradient {
  static constexpr Team kTeam = Team::kNarrow;
  TrieView trie;
  SoftSequences soft;
  Matrix from;

  int columns() const { return soft.symbols; }
};

// These describe y = softmax((log p + Gumbel noise) / τ) at the nodes of a head.
struct Relaxation {
  HeadTape tape;
  SoftSequences soft;
  Matrix log_y;  // It is [nodes, symbols], in f32.
  float temperature;
  const float* log_temperature;  // If it is not null, it is learnt and takes the other's place.
};

// A row is a node. It writes y as its position's weights, and the largest entry as its target.
struct RelaxSymbol {
  static constexpr Team kTeam = Team::kNarrow;
  Relaxation of;
  bool is_straight_through;  // The weights are then the one-hot vector of that entry.
  BatchRng rng;

  int columns() const { return of.soft.symbols; }
};

// A row is a node. It finds the gradients of the logits, [nodes, symbols], and of log τ, [nodes, 1].
struct RelaxBackward {
  static constexpr Team kTeam = Team::kNarrow;
  Relaxation of;
  Matrix d_products, d_log_temperatures;

  int columns() const { return of.soft.symbols; }
};

// A row is a node. It draws a mask of 0 and 1 / (1 − rate), and applies it. All three are [nodes, width].
struct DropOut {
  static constexpr Team kTeam = Team::kNarrow;
  TrieView trie;
  Matrix from, to, masks;
  int width;
  float rate;
  BatchRng rng;

  int columns() const { return width; }
};

// A row is a node.
struct DropOutBackward {
  static constexpr Team kTeam = Team::kNarrow;
  Sparse d_to;
  Matrix d_from, masks;
  int width;

  int columns() const { return width; }
  int scratch() const { return width; }
};

inline constexpr KernelList<GatherSoft, AddSoftGradient, RelaxSymbol, RelaxBackward, DropOut, DropOutBackward>
    kSoftKernels;

}  // namespace wordlaws::nn
