// The kernels that grow the trie of a batch, a level at a time.
#pragma once

#include <cstdint>

#include "nn/op.h"

namespace wordlaws::nn {

// Sequences that begin alike share nodes. Nodes are numbered level by level, and a node's children lie together.
// A slot stands for the children that share one product of their parent's state: all of them, or one (see Layout).
struct TrieView {
  int *symbol, *level, *parent;   // These are [nodes].
  int *row_begin, *row_end;       // These are [nodes]. A node's sequences are those of order[row_begin, row_end).
  int *first_child, *first_slot;  // These are running counts, [nodes + 1].
  int* slot_parent;               // It is [slots].
  int* last_node;                 // It is [sequences].
  std::uint64_t* order;           // It is [sequences], each with its next symbol above its number.
};

// Says where the next symbol of each sequence is.
struct Keys {
  const int* values =
      nullptr;  // They are [sequences, stride]. If null, each is `constant`, or if that is negative none.
  int stride = 0, constant = 0;
  const int* lengths = nullptr;  // A sequence has ended if its length is at most `position`.
  int position = 0;
  bool shared = true;  // Otherwise every sequence gets a node of its own.
};

// This is what each sequence of a batch holds at each position. A node of level first_level + p stands at position p.
struct Targets {
  int* values;  // Each is at sequence × stride + position × position_stride + group.
  int stride, position_stride;
  int* lengths;
  int first_level;
  bool last_only = false;  // Only a sequence's last position counts.
};

// These are the places in the order that a child will have.
struct ChildSpan {
  int begin, end;
};

// A row is a node. It sorts the node's sequences by their keys, and counts its children and slots.
struct SplitNode {
  static constexpr Team kTeam = Team::kNarrow;
  TrieView trie;
  Keys keys;
  int sequences;
  ChildSpan* spans;  // They are [sequences]. Those of a node's children begin at its row_begin.
};

// A row is a slot, whose children it fills in.
struct LinkChildren {
  static constexpr Team kTeam = Team::kThread;
  TrieView trie;
  const ChildSpan* spans;
};

// A row is a node, which it marks with 1 if a target stands at it, and otherwise with 0.
struct MarkNode {
  static constexpr Team kTeam = Team::kNarrow;
  TrieView trie;
  Targets targets;
  int* marks;
};

inline constexpr KernelList<SplitNode, LinkChildren, MarkNode> kTrieKernels;

}  // namespace wordlaws::nn
