// The kernels of the neural stack (Grefenstette et al. 2015), with strengths that may exceed 1. The stack at a node
// holds the vectors that it and its ancestors pushed, so a node keeps only its own vector and the strengths.
#pragma once

#include "nn/batch_rng.h"
#include "nn/kernels/trie.h"

namespace wordlaws::nn {

enum class Branching { kLearned, kLeft, kRandom };

// The actions are pop, push and read.
inline constexpr int kStackActions = 3;

// Forward keeps these for backward.
struct StackTape {
  Branching branching;
  int width;
  std::array<float, kStackActions> bounds;
  Matrix values, reads;       // They are [nodes, width].
  Matrix actions;             // It is [nodes, kStackActions], in f32.
  Matrix strengths, weights;  // They are [nodes, depth], in f32. The weights are those of the read.
};

// This is a learnt layer normalisation of each vector that is pushed. It is left out if it has no gain.
struct EntryNorm {
  const float *gain = nullptr, *shift = nullptr;  // They are [width].
  Matrix normalised{};                            // It is [nodes, width], and comes before the gain and the shift.
  Matrix normalisers{};                           // It is [nodes, 2], in f32: the mean and the scale.
};

// A row is a node.
struct StackForward {
  static constexpr Team kTeam = Team::kWide;
  TrieView trie;
  StackTape tape;
  EntryNorm norm;
  Matrix value_products;   // It is [nodes, width].
  Matrix action_products;  // It is [nodes, kStackActions], in f32.
  const float *value_bias, *action_bias;
  BatchRng rng;

  int scratch() const { return tape.width; }
  Precision precision() const { return tape.values.precision; }
};

// A row is a node, whose descendants have had their turn.
struct StackBackward {
  static constexpr Team kTeam = Team::kWide;
  TrieView trie;
  StackTape tape;
  EntryNorm norm;
  Inflows d_read;
  Matrix d_reads, d_value_products;  // They are [nodes, width].
  Matrix d_gains, d_shifts;          // They are [nodes, width], if there is a norm.
  Matrix d_action_products;          // It is [nodes, kStackActions].
  Matrix d_parent_strengths;         // It is [nodes, depth], in f32.

  // The gradients of the actions are kept after that of the vector.
  int scratch() const { return tape.values.stride + kStackActions; }
  Precision precision() const { return tape.values.precision; }
};

inline constexpr KernelList<StackForward, StackBackward> kStackKernels;

}  // namespace wordlaws::nn
