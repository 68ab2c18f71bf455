// Growing the trie of a batch, a level at a time.

inline constexpr std::uint64_t kEnded = 0xFFFFFFFF;  // the key of a sequence that has no next symbol; it sorts last

WL_INLINE int sequence_at(const TreeView& tree, int place) { return static_cast<int>(tree.order[place] & 0xFFFFFFFF); }
WL_INLINE std::uint64_t key_at(const TreeView& tree, int place) { return tree.order[place] >> 32; }

WL_INLINE bool begins_child(const TreeView& tree, int node, int place, bool shared) {
  return key_at(tree, place) != kEnded &&
         (!shared || place == tree.row_begin[node] || key_at(tree, place) != key_at(tree, place - 1));
}

struct Siblings {
  int parent, begin, end;
};

WL_INLINE Siblings siblings_at(const TreeView& tree, int slot) {
  const int parent = tree.slot_node[slot];
  if (parent == 0 && tree.spreads_root) return {0, 1 + slot, 2 + slot};
  return {parent, tree.first_child[parent], tree.first_child[parent + 1]};
}

WL_INLINE bool has_target(const Targets& targets, int sequence, int position) {
  const int last = targets.lengths[sequence] - 1;
  return position == last || (!targets.last_only && position >= 0 && position < last);
}

WL_INLINE void run(const PlantTree& k, const Row& row) {
  k.tree.order[row.index] = static_cast<std::uint64_t>(row.index);
  if (row.index == 0) k.tree.row_end[0] = k.sequences;
}

WL_INLINE void run(const SplitNode& k, const Row& row) {
  const TreeView& tree = k.tree;
  const int node = row.index, begin = tree.row_begin[node], end = tree.row_end[node];
  for (int place = begin + member(); place < end; place += members()) {
    const int sequence = sequence_at(tree, place);
    std::uint64_t key = kEnded;
    if (k.keys.constant < 0 || (k.keys.lengths != nullptr && k.keys.lengths[sequence] <= k.keys.position)) {
      tree.last_node[sequence] = node;
    } else {
      key = static_cast<std::uint64_t>(k.keys.values != nullptr ? *row_of(k.keys.values, sequence, k.keys.stride)
                                                                : k.keys.constant);
    }
    tree.order[place] = key << 32 | static_cast<std::uint64_t>(sequence);
  }
  if (end - begin > 1) sort_keys(tree.order + begin, end - begin);
  int children = 0;
  for (int place = begin + member(); place < end; place += members())
    children += begins_child(tree, node, place, k.keys.shared) ? 1 : 0;
  children = team_sum(children);
  tree.first_child[node] = children;
  tree.slot[node] = node == 0 && tree.spreads_root ? children : children > 0 ? 1 : 0;
}

WL_INLINE void run(const LinkChildren& k, const Row& row) {
  const TreeView& tree = k.tree;
  const int node = row.index, end = tree.row_end[node];
  int last_child = tree.first_child[node] - 1;
  for (int first = tree.row_begin[node]; first < end && key_at(tree, first) != kEnded; first += members()) {
    const int place = first + member();
    const bool goes_on = place < end && key_at(tree, place) != kEnded;
    const bool begins = goes_on && begins_child(tree, node, place, k.shared);
    const Tally begun = team_tally(begins ? 1 : 0);
    const int child = last_child + begun.through;
    last_child += begun.total;
    if (begins) {
      tree.symbol[child] = static_cast<int>(key_at(tree, place));
      tree.level[child] = tree.level[node] + 1;
      tree.parent[child] = node;
      tree.row_begin[child] = place;
    }
    if (goes_on && (!k.shared || place + 1 == end || key_at(tree, place + 1) != key_at(tree, place)))
      tree.row_end[child] = place + 1;
  }
  for (int slot = tree.slot[node] + member(); slot < tree.slot[node + 1]; slot += members())
    tree.slot_node[slot] = node;
}

WL_INLINE void run(const MarkNode& k, const Row& row) {
  const int node = row.index, end = k.tree.row_end[node], position = k.tree.level[node] - k.targets.first_level;
  int place = k.tree.row_begin[node] + member();
  while (place < end && !has_target(k.targets, sequence_at(k.tree, place), position)) place += members();
  k.marks[node] = team_sum(place < end ? 1 : 0) > 0 ? 1 : 0;
}

WL_INLINE void run(const ListMarked& k, const Row& row) {
  if (k.starts[row.index + 1] > k.starts[row.index]) k.nodes[k.starts[row.index]] = row.index;
}
