// The kernels that step a recurrent cell over a trie, with layer normalisation of the state.
// A child's gates are its symbol's row of a table plus a product of its parent's state.
#pragma once

#include "nn/kernels/table.h"
#include "nn/kernels/trie.h"

namespace wordlaws::nn {

// Forward keeps these for backward.
struct CellTape {
  CellKind kind;
  int hidden, pitch;
  bool has_memory, normalise;
  Matrix gates;              // It is [nodes, kCellBlocks × pitch], or has no data unless the network is trained.
  Matrix memory;             // It is [nodes, hidden], in f32.
  Matrix state;              // It is [nodes, hidden].
  float* inverse_deviation;  // It is [nodes].
};

// A row is a node, to which it gives a state and an empty memory.
struct StartState {
  static constexpr Team kTeam = Team::kNarrow;
  CellTape tape;
  Matrix initial;  // It is [nodes, hidden], in f32.

  int columns() const { return tape.hidden; }
};

// A row is a node that StartState began.
struct StartBackward {
  static constexpr Team kTeam = Team::kWide;
  CellTape tape;
  Sparse d_state, d_memory;
  Matrix d_initial;  // It is [nodes, hidden].

  int scratch() const { return tape.pitch; }
  Precision precision() const { return tape.state.precision; }
};

// A row is a slot, all of whose children it steps.
struct CellForward {
  static constexpr Team kTeam = Team::kWide;
  TrieView trie;
  CellTape tape;
  InputRows input;
  Matrix recurrent;  // It is [slots, gates × pitch], and may lie where the tape's gates do.

  int scratch() const { return tape.pitch; }
  Precision precision() const { return tape.state.precision; }
};

// A row is a slot. The gates of its children become their gradients.
struct CellBackward {
  static constexpr Team kTeam = Team::kWide;
  TrieView trie;
  CellTape tape;
  Inflows d_state;
  Sparse d_memory;
  Matrix d_recurrent;      // It is [slots, gates × pitch]. Where a slot has one child, it is the tape's gates.
  Matrix d_parent_memory;  // It is [slots, hidden], in f32.

  // The sum over siblings is kept after the state's gradient.
  int scratch() const { return tape.pitch * (d_recurrent.data == tape.gates.data ? 1 : 1 + kCellBlocks); }
  Precision precision() const { return tape.state.precision; }
};

inline constexpr KernelList<StartState, StartBackward, CellForward, CellBackward> kCellKernels;

}  // namespace wordlaws::nn
