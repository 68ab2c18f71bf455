// The trie of a batch of sequences. What depends only on a prefix is computed once, at its node.
#pragma once

#include <functional>
#include <optional>

#include "nn/backend.h"
#include "nn/kernels/trie.h"

namespace wordlaws::nn {

// Rows of symbols, each of which ends at its length.
struct Sequences {
  int* symbols;  // They are [count, stride].
  int* lengths;  // They are [count].
  int stride;

  static Sequences allocate(Backend& backend, int count, int stride) {
    return {backend.allocate<int>(static_cast<std::size_t>(count) * stride), backend.allocate<int>(count), stride};
  }

  // Returns the symbols at a position, for the sequences that reach it.
  Keys keys_at(int position) const {
    return {.values = symbols + position, .stride = stride, .lengths = lengths, .position = position};
  }
  // Returns the symbols as the targets of a trie's levels from `first_level` on.
  Targets as_targets(int first_level) const {
    return {.values = symbols, .stride = stride, .position_stride = 1, .lengths = lengths, .first_level = first_level};
  }
};

class Trie {
 public:
  // `widths` has the most nodes of each level after the root. Every sequence ends at the last of them.
  Trie(Backend& backend, int sequences, const std::vector<std::size_t>& widths);

  const TrieView& view() const { return view_; }
  std::size_t capacity() const { return capacity_; }
  std::size_t widest() const { return widest_; }

  // Leaves only the root, level 0, which holds every sequence.
  void plant(int sequences);
  // Adds the next level. Returns false if no sequence goes on; only then may all nodes' children be looked at.
  bool grow(const Keys& keys);
  // Plants and grows the whole trie of sequences that are known in advance, and calls `step` for each new level.
  void follow(const Sequences& sequences, int count, bool shared, const std::function<void(int level)>& step);

  int last_level() const { return static_cast<int>(starts_.size()) - 2; }
  int begin(int level) const { return starts_[level]; }
  int end(int level) const { return starts_[level + 1]; }
  int size() const { return starts_.back(); }
  // These bound the slots that hold a level's nodes.
  int slots_begin(int level) const { return slot_starts_[level - 1]; }
  int slots_end(int level) const { return slot_starts_[level]; }

 private:
  // These are the two halves of `grow`. The device counts the children between them, and the host need not wait yet.
  void split(const Keys& keys);
  bool link();

  Backend& backend_;
  bool slot_per_child_;
  int depth_, sequences_ = 0;
  std::size_t capacity_, widest_;
  TrieView view_{};
  std::array<ChildSpan*, 2> spans_;  // One level may be split while another is linked, so they take turns.
  int *nodes_mailbox_, *slots_mailbox_;
  std::optional<int> known_children_;  // It is set if the last split needed no count.
  std::vector<int> starts_, slot_starts_;
};

// Returns `levels` widths that begin at `first` and grow by `factor`, up to `most`.
std::vector<std::size_t> growing_widths(std::size_t first, std::size_t factor, int levels, std::size_t most);

// It holds the nodes of a trie at which some target stands, numbered in order.
class Selection {
 public:
  Selection(Backend& backend, const Trie& trie);

  // Returns their number.
  int select(const Targets& targets);
  // The first is a running count, [nodes + 1], and the second is [selected].
  const int* starts() const { return starts_; }
  const int* nodes() const { return nodes_; }

 private:
  Backend& backend_;
  const Trie& trie_;
  int *starts_, *nodes_, *mailbox_;
};

}  // namespace wordlaws::nn
