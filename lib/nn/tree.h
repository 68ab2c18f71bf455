// The trie of a batch of sequences. What depends only on a prefix is computed once, at its node.
#pragma once

#include "nn/backend.h"

namespace wordlaws::nn {

class Tree {
 public:
  // The most nodes of a level, for each level after the root.
  Tree(Backend& backend, int sequences, const std::vector<std::size_t>& widths);

  const TreeView& view() const { return view_; }
  std::size_t capacity() const { return capacity_; }
  std::size_t widest() const { return widest_; }

  // Leaves only the root, level 0, which holds every sequence.
  void plant(int sequences);
  // Adds the next level. Returns false, and closes the tree, if no sequence goes on.
  bool grow(const Keys& keys);
  // A tree must be closed before its nodes' children are looked at.
  void close() { grow({.constant = -1}); }

  int last_level() const { return static_cast<int>(starts_.size()) - 2; }
  int begin(int level) const { return starts_[level]; }
  int end(int level) const { return starts_[level + 1]; }
  int size() const { return starts_.back(); }
  // The slots of the parents of a level's nodes.
  int slots_begin(int level) const { return slot_starts_[level - 1]; }
  int slots_end(int level) const { return slot_starts_[level]; }

 private:
  Backend& backend_;
  std::size_t capacity_, widest_;
  TreeView view_{};
  std::vector<int> starts_, slot_starts_;
};

// `levels` widths that begin at `first` and grow by `factor`, up to `most`.
std::vector<std::size_t> growing_widths(std::size_t first, std::size_t factor, int levels, std::size_t most);

// The nodes of a tree at which some target stands, numbered in order.
class Selection {
 public:
  Selection(Backend& backend, const Tree& tree);
  // Returns their number.
  int select(const Targets& targets);
  const int* starts() const { return starts_; }
  const int* nodes() const { return nodes_; }

 private:
  Backend& backend_;
  const Tree& tree_;
  int *starts_, *nodes_;
};

}  // namespace wordlaws::nn
