// The bodies of head.h.

// An item's sequences have the places [begin, end) in the trie's order.
struct Item {
  int begin, end, position;
};

WL_KERNEL Item item_at(const HeadTape& tape, int item) {
  const int node = tape.nodes != nullptr ? tape.nodes[item] : item;
  return {tape.trie.row_begin[node], tape.trie.row_end[node], tape.trie.level[node] - tape.targets.first_level};
}

WL_KERNEL int sequences_of(const HeadTape& tape, int item) {
  return sequences_of(tape.trie, tape.nodes != nullptr ? tape.nodes[item] : item);
}
WL_KERNEL int workload(const ChooseSymbol& k, int item) { return sequences_of(k.tape, item); }
WL_KERNEL int workload(const ScoreTargets& k, int item) { return sequences_of(k.tape, item); }
WL_KERNEL int workload(const SoftmaxBackward& k, int item) { return sequences_of(k.tape, item); }

WL_KERNEL int* targets_at(const Targets& targets, int* array, int sequence, int position) {
  return row_of(array, sequence, targets.stride) + position * targets.position_stride;
}

WL_KERNEL float largest_of(const float* values, int count) {
  V largest = -3e38F;
  for (const Lane at : Lanes(count)) largest = max(largest, at.keep(at.load(values), -3e38F));
  return max_of(largest);
}

// Returns the place of the largest value, or of the first if several are equal.
WL_KERNEL int argmax(const float* values, int count) {
  const float largest = largest_of(values, count);
  int index = member();
  while (index < count && values[index] < largest) index += members();
  return team_min(index < count ? index : count - 1);
}

WL_KERNEL void run(const LogSoftmax& k, const Row& row) {
  const int classes = k.tape.classes;
  float *p = own_floats(row, k.products), *log_p = floats_at(k.tape.log_p, row.index);
  add_row(p, k.bias, k.tape.groups * classes);
  for (int group = 0; group < k.tape.groups; ++group, p += classes, log_p += classes) {
    const float largest = largest_of(p, classes);
    V sum = 0.0F;
    for (const Lane at : Lanes(classes)) {
      const V shifted = at.load(p) - largest, weight = exp(shifted);
      at.store(log_p, shifted);
      at.store(p, weight);
      sum = sum + at.keep(weight);
    }
    const float total = sum_of(sum), log_total = std::log(total);
    for (const Lane at : Lanes(classes)) {
      const V shifted = at.load(log_p), weight = at.load(p);
      at.store(log_p, shifted - log_total);
      at.store(p, weight * (1 / total));
    }
  }
}

WL_KERNEL int draw_class(const float* p, int classes, std::uint64_t bits) {
  auto left = static_cast<float>(unit_interval(bits));
  int drawn = 0;
  while (drawn < classes && (left -= p[drawn]) >= 0) ++drawn;
  if (drawn < classes) return drawn;
  // Rounding may leave the probabilities' sum under the draw, which then falls to the likeliest class.
  int likeliest = 0;
  for (int i = 1; i < classes; ++i) likeliest = p[i] > p[likeliest] ? i : likeliest;
  return likeliest;
}

WL_KERNEL void run(const ChooseSymbol& k, const Row& row) {
  const HeadTape& tape = k.tape;
  const Item item = item_at(tape, row.index);
  const float* p = own_floats(row, k.probabilities);
  const int likeliest = k.choice == Choice::kLikeliest ? argmax(floats_at(tape.log_p, row.index), tape.classes) : 0;
  for (int place = item.begin + member(); place < item.end; place += members()) {
    const int sequence = sequence_at(tape.trie, place);
    int& symbol = *targets_at(tape.targets, tape.targets.values, sequence, item.position);
    if (k.choice == Choice::kLikeliest) symbol = likeliest;
    if (k.choice == Choice::kSample) symbol = draw_class(p, tape.classes, k.rng.at(sequence, item.position)[0]);
    if (symbol == 0 && k.has_eos) tape.targets.lengths[sequence] = item.position + 1;
  }
}

WL_KERNEL void run(const ScoreTargets& k, const Row& row) {
  const HeadTape& tape = k.tape;
  const Item item = item_at(tape, row.index);
  for (int group = 0; group < tape.groups; ++group) {
    const float* log_p = floats_at(tape.log_p, row.index) + group * tape.classes;
    const int guess = k.guesses != nullptr ? argmax(log_p, tape.classes) : 0;
    for (int place = item.begin + member(); place < item.end; place += members()) {
      const int sequence = sequence_at(tape.trie, place);
      if (!has_target(tape.targets, sequence, item.position)) continue;
      float& score = row_of(k.scores, sequence, tape.positions)[item.position];
      const int target = targets_at(tape.targets, tape.targets.values, sequence, item.position)[group];
      score = (group > 0 ? score : 0) + log_p[target];
      // Where every position guesses the same thing, the last guess stands.
      const bool stands = tape.targets.position_stride > 0 || item.position + 1 == tape.targets.lengths[sequence];
      if (k.guesses != nullptr && stands) targets_at(tape.targets, k.guesses, sequence, item.position)[group] = guess;
    }
  }
}

// Subtracts each sequence's coefficient from the entries of its targets.
WL_KERNEL void subtract_targets(const SoftmaxBackward& k, const Item& item, float* d) {
  const HeadTape& tape = k.tape;
  for (int first = item.begin; first < item.end; first += members()) {
    const int place = first + member(), sequence = place < item.end ? sequence_at(tape.trie, place) : 0;
    const bool counts = place < item.end && has_target(tape.targets, sequence, item.position);
    const int* targets = targets_at(tape.targets, tape.targets.values, sequence, item.position);
    const float amount = counts ? row_of(k.coefficients, sequence, tape.positions)[item.position] : 0;
    for (int group = 0; group < tape.groups; ++group)
      team_subtract(d + group * tape.classes, counts ? targets[group] : -1, amount, item.end - first);
  }
}

// The gradients are ∂(−log p_t)/∂z = p − onehot(t), and ∂(−H)/∂z = p (log p + H).
WL_KERNEL void run(const SoftmaxBackward& k, const Row& row) {
  const HeadTape& tape = k.tape;
  const Item item = item_at(tape, row.index);
  const int width = tape.groups * tape.classes;
  const float* log_p = floats_at(tape.log_p, row.index);
  float* d = own_floats(row, k.sums);
  float total = 0, entropy_total = 0;
  for (int place = item.begin + member(); place < item.end; place += members()) {
    const int sequence = sequence_at(tape.trie, place);
    if (!has_target(tape.targets, sequence, item.position)) continue;
    total += row_of(k.coefficients, sequence, tape.positions)[item.position];
    if (k.entropy_coefficients != nullptr) entropy_total += k.entropy_coefficients[sequence];
  }
  total = team_sum(total);
  entropy_total = team_sum(entropy_total);
  for (const Lane at : Lanes(width)) at.store(d, exp(at.load(log_p)));
  const float entropy = entropy_total != 0 ? -dot(d, log_p, width) : 0;
  for (const Lane at : Lanes(width)) at.store(d, at.load(d) * (total + entropy_total * (at.load(log_p) + entropy)));
  subtract_targets(k, item, d);
  copy_row(own_values(row, k.d_products), d, width);
}

// A forced EOS has no node, and no entropy.
WL_KERNEL void run(const MeanEntropy& k, const Row& row) {
  const TrieView& trie = k.tape.trie;
  V sum = 0.0F;
  for (int node = trie.last_node[row.index]; trie.level[node] >= k.tape.targets.first_level; node = trie.parent[node]) {
    const float* log_p = floats_at(k.tape.log_p, node);
    for (const Lane at : Lanes(k.tape.classes)) sum = sum - at.keep(exp(at.load(log_p)) * at.load(log_p));
  }
  const float entropy = sum_of(sum);
  if (member() == 0) k.entropies[row.index] = entropy / static_cast<float>(k.tape.targets.lengths[row.index]);
}
