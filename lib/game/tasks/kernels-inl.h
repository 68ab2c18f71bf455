// The bodies of kernels.h.

WL_KERNEL void run(const DrawMeaning& k, const Row& row) {
  const std::uint64_t bits = k.rng.at(row.index, 0)[0];
  k.meanings[row.index] = static_cast<int>(pick_weighted(k.totals, static_cast<std::size_t>(k.count), bits));
}

WL_KERNEL void run(const FetchMeaning& k, const Row& row) {
  const int* from = row_of(k.table, k.meanings[row.index], k.to.stride);
  int length = k.to.stride;
  for (int i = k.to.stride - 1; i >= 0; --i) {
    row_of(k.to.symbols, row.index, k.to.stride)[i] = from[i];
    if (from[i] == 0) length = i + 1;
  }
  k.to.lengths[row.index] = length;
}

WL_KERNEL void run(const EncodeValues& k, const Row& row) {
  const int* values = row_of(k.values.symbols, row.index - 1, k.values.stride);
  for (const Lane at : Lanes(k.width)) {
    V sum = at.load(k.bias);
    for (int group = 0; group < k.groups; ++group)
      sum = sum + at.load(floats_at(k.weights, group * k.classes + values[group]));
    at.store(own_floats(row, k.out), sum);
  }
}

WL_KERNEL void run(const AddBias& k, const Row& row) {
  for (const Lane at : Lanes(k.width))
    at.store(own_floats(row, k.out), at.load(floats_at(k.products, row.index)) + at.load(k.bias));
}

WL_KERNEL void run(const PoolStates& k, const Row& row) {
  float* out = own_floats(row, k.out);
  clear_row(out, k.width);
  const int last = k.trie.last_node[row.index - 1];
  const float share = 1 / static_cast<float>(k.trie.level[last]);
  for (int node = last; node > 0; node = k.trie.parent[node]) add_row(out, values_at(k.states, node), k.width, share);
}

WL_KERNEL int workload(const PoolBackward& k, int node) { return sequences_of(k.trie, node); }

WL_KERNEL void run(const PoolBackward& k, const Row& row) {
  const auto pooling = [&](int place) WL_LAMBDA {
    const int sequence = sequence_at(k.trie, place);
    return WeightedRow{sequence + 1, 1 / static_cast<float>(k.lengths[sequence])};
  };
  clear_row(row.scratch, k.width);
  add_weighted_rows(row.scratch, k.d_pooled, k.width, k.trie.row_begin[row.index], k.trie.row_end[row.index], pooling);
  copy_row(values_at(k.d_states, row.index), row.scratch, k.width);
}

// Positions that write a meaning out add up. Positions that each guess all of it, as an impatient listener's do, are
// averaged.
WL_KERNEL void run(const ScoreGuess& k, const Row& row) {
  const Targets& targets = k.targets;
  const int length = targets.lengths[row.index], first = targets.last_only ? length - 1 : 0;
  const bool writes = targets.position_stride > 0;
  const float even_scale = writes ? k.scale : k.scale / static_cast<float>(length - first);
  float loss = 0;
  for (int i = first; i < length; ++i) {
    const float score = row_of(k.scores, row.index, k.positions)[i];
    const float scale = k.endings != nullptr ? k.scale * row_of(k.endings, row.index, k.positions)[i] : even_scale;
    if (k.endings != nullptr) row_of(k.ending_losses, row.index, k.positions)[i] = -k.scale * score;
    loss -= scale * score;
    row_of(k.coefficients, row.index, k.positions)[i] = scale * k.share;
  }
  const int *guess = row_of(k.guesses, row.index, targets.stride),
            *truth = row_of(targets.values, row.index, targets.stride);
  bool is_correct = true;
  for (int i = 0; i < (writes ? length : k.groups); ++i) is_correct = is_correct && guess[i] == truth[i];
  k.losses[row.index] = loss;
  k.correct[row.index] = is_correct ? 1 : 0;
}
