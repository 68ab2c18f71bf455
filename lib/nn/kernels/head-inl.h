// Softmax outputs at the nodes of a tree. All sequences through a node share its distributions.

struct Item {
  int begin, end, position;  // its sequences' places in the tree's order
};

WL_INLINE Item item_at(const HeadTape& tape, int item) {
  const int node = tape.nodes != nullptr ? tape.nodes[item] : item;
  return {tape.tree.row_begin[node], tape.tree.row_end[node], tape.tree.level[node] - tape.targets.first_level};
}

WL_INLINE int* targets_at(const Targets& targets, int* array, int sequence, int position) {
  return row_of(array, sequence, targets.stride) + position * targets.position_stride;
}

WL_INLINE float largest_of(const float* values, int count) {
  V largest = -3e38F;
  for (const Lane at : Lanes(count)) largest = max(largest, at.keep(at.load(values), -3e38F));
  return max_of(largest);
}

WL_INLINE int first_reaching(const float* values, int count, float bound) {
  int index = 0;
  while (index + 1 < count && values[index] < bound) ++index;
  return index;
}

// The first, if several are equal.
WL_INLINE int likeliest(const float* log_p, int count) {
  return first_reaching(log_p, count, largest_of(log_p, count));
}

WL_INLINE void run(const LogSoftmax& k, const Row& row) {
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
      at.store(log_p, at.load(log_p) - log_total);
      at.store(p, at.load(p) * (1 / total));
    }
  }
}

WL_INLINE void run(const ChooseSymbol& k, const Row& row) {
  const HeadTape& tape = k.tape;
  const Item item = item_at(tape, row.index);
  const float* p = own_floats(row, k.probabilities);
  const bool is_greedy = k.choice == Choice::kLikeliest;
  const float* ranked = is_greedy ? floats_at(tape.log_p, row.index) : p;
  const float largest = largest_of(ranked, tape.classes);
  for (int place = item.begin + member(); place < item.end; place += members()) {
    const int sequence = sequence_at(tape.tree, place);
    int& symbol = *targets_at(tape.targets, tape.targets.values, sequence, item.position);
    if (is_greedy) symbol = first_reaching(ranked, tape.classes, largest);
    if (k.choice == Choice::kSample) {
      auto left = static_cast<float>(unit_interval(k.dice.roll(Dice::kSymbol, sequence, item.position)[0]));
      int drawn = 0;
      while (drawn < tape.classes && (left -= p[drawn]) >= 0) ++drawn;
      // Rounding may leave the sum under 1.
      symbol = drawn < tape.classes ? drawn : first_reaching(ranked, tape.classes, largest);
    }
    if (symbol == 0) tape.targets.lengths[sequence] = item.position + 1;
  }
}

WL_INLINE void run(const ScoreTargets& k, const Row& row) {
  const HeadTape& tape = k.tape;
  const Item item = item_at(tape, row.index);
  for (int group = 0; group < tape.groups; ++group) {
    const float* log_p = floats_at(tape.log_p, row.index) + group * tape.classes;
    const int guess = k.guesses != nullptr ? likeliest(log_p, tape.classes) : 0;
    for (int place = item.begin + member(); place < item.end; place += members()) {
      const int sequence = sequence_at(tape.tree, place);
      if (!has_target(tape.targets, sequence, item.position)) continue;
      float& score = row_of(k.scores, sequence, tape.positions)[item.position];
      score = (group > 0 ? score : 0) +
              log_p[targets_at(tape.targets, tape.targets.values, sequence, item.position)[group]];
      // Where every position guesses the same thing, the last guess stands.
      if (k.guesses != nullptr &&
          (tape.targets.position_stride > 0 || item.position + 1 == tape.targets.lengths[sequence])) {
        targets_at(tape.targets, k.guesses, sequence, item.position)[group] = guess;
      }
    }
  }
}

// ∂(−log p_t)/∂z = p − onehot(t), and ∂(−H)/∂z = p (log p + H).
WL_INLINE void run(const SoftmaxGradient& k, const Row& row) {
  const HeadTape& tape = k.tape;
  const Item item = item_at(tape, row.index);
  const int width = tape.groups * tape.classes;
  const float* log_p = floats_at(tape.log_p, row.index);
  float* d = own_floats(row, k.scratch);
  float total = 0, entropy_total = 0;
  for (int place = item.begin + member(); place < item.end; place += members()) {
    const int sequence = sequence_at(tape.tree, place);
    if (!has_target(tape.targets, sequence, item.position)) continue;
    total += row_of(k.weights, sequence, tape.positions)[item.position];
    if (k.entropy_weights != nullptr) entropy_total += k.entropy_weights[sequence];
  }
  total = team_sum(total);
  entropy_total = team_sum(entropy_total);
  for (const Lane at : Lanes(width)) at.store(d, exp(at.load(log_p)));
  const float entropy = entropy_total != 0 ? -dot(d, log_p, width) : 0;
  for (const Lane at : Lanes(width)) at.store(d, at.load(d) * (total + entropy_total * (at.load(log_p) + entropy)));
  for (int place = item.begin; member() == 0 && place < item.end; ++place) {
    const int sequence = sequence_at(tape.tree, place);
    if (!has_target(tape.targets, sequence, item.position)) continue;
    const int* targets = targets_at(tape.targets, tape.targets.values, sequence, item.position);
    const float weight = row_of(k.weights, sequence, tape.positions)[item.position];
    for (int group = 0; group < tape.groups; ++group) d[group * tape.classes + targets[group]] -= weight;
  }
  copy_row(row.own(k.d_products), d, width);
}
