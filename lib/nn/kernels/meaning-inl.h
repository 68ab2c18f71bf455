// Drawing meanings, and turning them into the sender's first state.

WL_INLINE void run(const DrawMeaning& k, const Row& row) {
  const std::uint64_t bits = k.dice.roll(Dice::kMeaning, row.index, 0)[0];
  k.meanings[row.index] = static_cast<int>(pick_weighted(k.totals, static_cast<std::size_t>(k.count), bits));
}

WL_INLINE void run(const FetchMeaning& k, const Row& row) {
  const int* from = row_of(k.table, k.meanings[row.index], k.width);
  int length = k.width;
  for (int i = k.width - 1; i >= 0; --i) {
    row_of(k.values, row.index, k.width)[i] = from[i];
    if (from[i] == 0) length = i + 1;
  }
  k.lengths[row.index] = length;
}

WL_INLINE void run(const EncodeValues& k, const Row& row) {
  float* out = own_floats(row, k.out);
  copy_row(out, k.bias, k.width);
  for (int group = 0; group < k.groups; ++group) {
    add_row(out, floats_at(k.weights, group * k.classes + row_of(k.values, row.index - 1, k.stride)[group]), k.width);
  }
}

WL_INLINE void run(const PoolStates& k, const Row& row) {
  float* out = own_floats(row, k.out);
  clear_row(out, k.width);
  const int last = k.tree.last_node[row.index - 1];
  const float share = 1 / static_cast<float>(k.tree.level[last]);
  for (int node = last; node > 0; node = k.tree.parent[node]) add_row(out, values_at(k.states, node), k.width, share);
}

WL_INLINE void run(const PoolGradient& k, const Row& row) {
  float* d = floats_at(k.d_states, row.index);
  clear_row(d, k.width);
  for (int place = k.tree.row_begin[row.index]; place < k.tree.row_end[row.index]; ++place) {
    const int sequence = sequence_at(k.tree, place);
    add_row(d, floats_at(k.d_pooled, sequence + 1), k.width, 1 / static_cast<float>(k.lengths[sequence]));
  }
}
