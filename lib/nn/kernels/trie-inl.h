// The bodies of trie.h.

// This is the key of a sequence that has no next symbol. It sorts last.
static constexpr std::uint64_t kEnded = 0xFFFFFFFF;

WL_KERNEL int sequence_at(const TrieView& trie, int place) { return static_cast<int>(trie.order[place] & 0xFFFFFFFF); }
WL_KERNEL std::uint64_t key_at(const TrieView& trie, int place) { return trie.order[place] >> 32; }
WL_KERNEL int sequences_of(const TrieView& trie, int node) { return trie.row_end[node] - trie.row_begin[node]; }

struct Siblings {
  int parent, begin, end;
};

WL_KERNEL Siblings siblings_at(const TrieView& trie, int slot) {
  const int parent = trie.slot_parent[slot];
  if constexpr (kLayout.slot_per_child) {
    return {parent, slot, slot + 1};
  } else {
    return {parent, trie.first_child[parent], trie.first_child[parent + 1]};
  }
}

WL_KERNEL bool has_target(const Targets& targets, int sequence, int position) {
  const int last = targets.lengths[sequence] - 1;
  return position == last || (!targets.last_only && position >= 0 && position < last);
}

WL_KERNEL std::uint64_t key_of(const Keys& keys, int sequence) {
  if (keys.constant < 0 || (keys.lengths != nullptr && keys.lengths[sequence] <= keys.position)) return kEnded;
  return static_cast<std::uint64_t>(keys.values != nullptr ? *row_of(keys.values, sequence, keys.stride)
                                                           : keys.constant);
}

WL_KERNEL int workload(const SplitNode& k, int node) { return node == 0 ? k.sequences : sequences_of(k.trie, node); }

WL_KERNEL void run(const SplitNode& k, const Row& row) {
  const TrieView& trie = k.trie;
  const int node = row.index, begin = trie.row_begin[node], end = begin + workload(k, node);
  for (int place = begin + member(); place < end; place += members()) {
    const int sequence = node == 0 ? place : sequence_at(trie, place);
    const std::uint64_t key = key_of(k.keys, sequence);
    if (key == kEnded) trie.last_node[sequence] = node;
    trie.order[place] = key << 32 | static_cast<std::uint64_t>(sequence);
  }
  if (end - begin > 1) sort_keys(trie.order + begin, end - begin);
  int children = 0;
  for (int first = begin; first < end; first += members()) {
    const int place = first + member();
    const std::uint64_t key = place < end ? key_at(trie, place) : kEnded;
    const bool begins = key != kEnded && (!k.keys.shared || place == begin || key != key_at(trie, place - 1));
    const bool ends = key != kEnded && (!k.keys.shared || place + 1 == end || key != key_at(trie, place + 1));
    const Tally begun = team_tally(begins ? 1 : 0);
    const int child = begin + children + begun.through - 1;
    if (begins) k.spans[child].begin = place;
    if (ends) k.spans[child].end = place + 1;
    children += begun.total;
  }
  if (member() > 0) return;
  if (node == 0) trie.row_end[0] = k.sequences;
  trie.first_child[node] = children;
  if constexpr (!kLayout.slot_per_child) trie.first_slot[node] = children > 0 ? 1 : 0;
}

WL_KERNEL void run(const LinkChildren& k, const Row& row) {
  const TrieView& trie = k.trie;
  const auto [parent, begin, end] = siblings_at(trie, row.index);
  const int level = trie.level[parent] + 1, first_span = trie.row_begin[parent] - trie.first_child[parent];
  for (int child = begin; child < end; ++child) {
    const ChildSpan span = k.spans[first_span + child];
    trie.symbol[child] = static_cast<int>(key_at(trie, span.begin));
    trie.level[child] = level;
    trie.parent[child] = parent;
    trie.row_begin[child] = span.begin;
    trie.row_end[child] = span.end;
  }
}

WL_KERNEL int workload(const MarkNode& k, int node) { return sequences_of(k.trie, node); }

WL_KERNEL void run(const MarkNode& k, const Row& row) {
  const int node = row.index, end = k.trie.row_end[node], position = k.trie.level[node] - k.targets.first_level;
  int place = k.trie.row_begin[node] + member();
  while (place < end && !has_target(k.targets, sequence_at(k.trie, place), position)) place += members();
  k.marks[node] = team_sum(place < end ? 1 : 0) > 0 ? 1 : 0;
}
