// Growing the trie of a batch, a level at a time.

constexpr std::uint64_t kEnded = 0xFFFFFFFF;  // the key of a sequence that has no next symbol; it sorts last

WL_INLINE int sequence_at(const TreeView& tree, int place) { return static_cast<int>(tree.order[place] & 0xFFFFFFFF); }
WL_INLINE std::uint64_t key_at(const TreeView& tree, int place) { return tree.order[place] >> 32; }

WL_INLINE bool begins_child(const TreeView& tree, int node, int place, bool shared) {
  return key_at(tree, place) != kEnded &&
         (!shared || place == tree.row_begin[node] || key_at(tree, place) != key_at(tree, place - 1));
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
  for (int place = begin; place < end; ++place) {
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
  if (end - begin > 1) sort_keys(tree.order + begin, tree.order + end);
  int children = 0;
  for (int place = begin; place < end; ++place) children += begins_child(tree, node, place, k.keys.shared) ? 1 : 0;
  tree.first_child[node] = children;
  tree.slot[node] = children > 0 ? 1 : 0;
}

WL_INLINE void run(const LinkChildren& k, const Row& row) {
  const TreeView& tree = k.tree;
  const int node = row.index;
  int child = tree.first_child[node] - 1;
  for (int place = tree.row_begin[node]; place < tree.row_end[node] && key_at(tree, place) != kEnded; ++place) {
    if (begins_child(tree, node, place, k.shared)) {
      ++child;
      tree.symbol[child] = static_cast<int>(key_at(tree, place));
      tree.level[child] = tree.level[node] + 1;
      tree.parent[child] = node;
      tree.row_begin[child] = place;
    }
    tree.row_end[child] = place + 1;
  }
  if (child >= tree.first_child[node]) tree.slot_node[tree.slot[node]] = node;
}

WL_INLINE void run(const MarkNode& k, const Row& row) {
  const int node = row.index, position = k.tree.level[node] - k.targets.first_level;
  int place = k.tree.row_begin[node];
  while (place < k.tree.row_end[node] && !has_target(k.targets, sequence_at(k.tree, place), position)) ++place;
  k.marks[node] = place < k.tree.row_end[node] ? 1 : 0;
}

WL_INLINE void run(const ListMarked& k, const Row& row) {
  if (k.starts[row.index + 1] > k.starts[row.index]) k.nodes[k.starts[row.index]] = row.index;
}
