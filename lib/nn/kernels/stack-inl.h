// The bodies of stack.h.

using StackActions = std::array<float, kStackActions>;

WL_KERNEL float positive_part(float x) { return x > 0 ? x : 0; }

WL_KERNEL StackActions choose_actions(const StackForward& k, const Row& row) {
  StackActions actions{1, 1, 1};
  if (k.tape.branching == Branching::kRandom) {
    const auto bits = k.rng.at(sequence_at(k.trie, k.trie.row_begin[row.index]), k.trie.level[row.index] - 1);
    for (int i = 0; i < kStackActions; ++i) actions[i] = k.tape.bounds[i] * static_cast<float>(unit_interval(bits[i]));
  } else if (k.tape.branching == Branching::kLearned) {
    const float* products = own_floats(row, k.action_products);
    for (int i = 0; i < kStackActions; ++i)
      actions[i] = k.tape.bounds[i] / (1 + std::exp(-products[i] - k.action_bias[i]));
  }
  return actions;
}

// The vector is tanh(Wh + b), and then normalised if there is a norm.
WL_KERNEL void push_value(const StackForward& k, const Row& row) {
  const int width = k.tape.width;
  const Values products = own_values(row, k.value_products), value = values_at(k.tape.values, row.index);
  for (const Lane at : Lanes(width)) at.store(row.scratch, tanh(at.load(products) + at.load(k.value_bias)));
  if (k.norm.gain == nullptr) return copy_row(value, row.scratch, width);
  const auto [mean, scale] = normaliser_of(row.scratch, width);
  floats_at(k.norm.normalisers, row.index)[0] = mean;
  floats_at(k.norm.normalisers, row.index)[1] = scale;
  for (const Lane at : Lanes(width)) {
    const V normalised = (at.load(row.scratch) - mean) * scale;
    at.store(value, normalised * at.load(k.norm.gain) + at.load(k.norm.shift));
    at.store(values_at(k.norm.normalised, row.index), normalised);
  }
}

// A pop of u makes s_i ← max(0, s_i − max(0, u − Σ_{j>i} s_j)), a push appends d, and a read of r gives Σ_i min(s_i,
// max(0, r − Σ_{j>i} s_j)) v_i. One pass from the top down does all three.
WL_KERNEL void run(const StackForward& k, const Row& row) {
  const StackTape& tape = k.tape;
  const int node = row.index, top = k.trie.level[node] - 1;
  const float* before = floats_at(tape.strengths, k.trie.parent[node]);
  const StackActions actions = choose_actions(k, row);
  const auto [pop, push, reach] = actions;
  push_value(k, row);
  for (int i = 0; i < kStackActions; ++i) floats_at(tape.actions, node)[i] = actions[i];

  float* read = row.scratch;
  clear_row(read, tape.width);
  float above_before = 0, above = 0;
  for (int i = top, pusher = node; i >= 0; --i) {
    float strength = push;
    if (i < top) {
      strength = positive_part(before[i] - positive_part(pop - above_before));
      above_before += before[i];
    }
    const float left = positive_part(reach - above), weight = left < strength ? left : strength;
    floats_at(tape.strengths, node)[i] = strength;
    floats_at(tape.weights, node)[i] = weight;
    if (weight > 0) add_row(read, values_at(tape.values, pusher), tape.width, weight);
    above += strength;
    if (left > 0) pusher = k.trie.parent[pusher];
  }
  copy_row(values_at(tape.reads, node), read, tape.width);
}

// Turns `d` from the gradient of the read weights into that of the parent's strengths. Which side of each min and max
// was taken shows in the values that forward kept.
WL_KERNEL void strengths_backward(const StackBackward& k, int node, float* d, float* d_products) {
  const StackTape& tape = k.tape;
  const int top = k.trie.level[node] - 1, first_child = k.trie.first_child[node], end = k.trie.first_child[node + 1];
  const float *strengths = floats_at(tape.strengths, node), *weights = floats_at(tape.weights, node);
  const float *before = floats_at(tape.strengths, k.trie.parent[node]), *actions = floats_at(tape.actions, node);
  float d_pop = 0, d_push = 0, d_reach = 0;
  for (int i = 0; i <= top; ++i) {
    // Whatever was cut short below i, by the read or by the pop, was cut by this strength too.
    float d_strength = -d_reach;
    if (weights[i] < strengths[i]) {
      d_reach += d[i];
    } else {
      d_strength += d[i];
    }
    for (int child = first_child; child < end; ++child) d_strength += floats_at(k.d_parent_strengths, child)[i];
    if (i == top) {
      d_push = d_strength;
    } else {
      d[i] = (strengths[i] > 0 ? d_strength : 0) - d_pop;
      if (strengths[i] > 0 && strengths[i] < before[i]) d_pop -= d_strength;
    }
  }
  const StackActions d_actions{d_pop, d_push, d_reach};
  for (int i = 0; i < kStackActions; ++i) d_products[i] = d_actions[i] * actions[i] * (1 - actions[i] / tape.bounds[i]);
}

WL_KERNEL void actions_backward(const StackBackward& k, const Row& row, const float* d_read) {
  const StackTape& tape = k.tape;
  const int node = row.index;
  float *d = floats_at(k.d_parent_strengths, node), *d_products = row.scratch + tape.values.stride;
  for (int i = k.trie.level[node] - 1, pusher = node; i >= 0; --i, pusher = k.trie.parent[pusher]) {
    const bool was_read = floats_at(tape.weights, node)[i] > 0;
    const float d_weight = was_read ? dot(d_read, values_at(tape.values, pusher), tape.width) : 0;
    if (member() == 0) d[i] = d_weight;
  }
  if (member() == 0) strengths_backward(k, node, d, d_products);
  copy_row(own_values(row, k.d_action_products), d_products, kStackActions);
}

// Turns `d`, the gradient of the vector that was pushed, into that of its products.
WL_KERNEL void push_backward(const StackBackward& k, const Row& row, float* d) {
  const int node = row.index, width = k.tape.width;
  Values kept = values_at(k.tape.values, node);
  Normaliser normaliser;
  if (k.norm.gain != nullptr) {
    kept = values_at(k.norm.normalised, node);
    normaliser = {floats_at(k.norm.normalisers, node)[0], floats_at(k.norm.normalisers, node)[1]};
    for (const Lane at : Lanes(width)) {
      const V d_value = at.load(d);
      at.store(d, d_value * at.load(k.norm.gain));
      at.store(values_at(k.d_gains, node), d_value * at.load(kept));
      at.store(values_at(k.d_shifts, node), d_value);
    }
    normalise_backward(d, kept, normaliser.scale, width);
  }
  const float deviation = 1 / normaliser.scale;
  for (const Lane at : Lanes(width)) {
    const V squashed = at.load(kept) * deviation + normaliser.mean;
    at.store(own_values(row, k.d_value_products), at.load(d) * (1.0F - squashed * squashed));
  }
}

WL_KERNEL int workload(const StackBackward& k, int node) { return sequences_of(k.trie, node); }

WL_KERNEL void run(const StackBackward& k, const Row& row) {
  const StackTape& tape = k.tape;
  const int node = row.index, top = k.trie.level[node] - 1;
  float* d = row.scratch;
  sum_inflows(d, k.d_read, node, tape.width);
  copy_row(values_at(k.d_reads, node), d, tape.width);
  if (tape.branching == Branching::kLearned) actions_backward(k, row, d);

  // This node's vector was read by it and by its descendants, which lie together on each level.
  clear_row(d, tape.width);
  const auto reading = [&](int reader) WL_LAMBDA { return WeightedRow{reader, floats_at(tape.weights, reader)[top]}; };
  for (int begin = node, end = node + 1; begin < end;) {
    add_weighted_rows(d, k.d_reads, tape.width, begin, end, reading);
    begin = k.trie.first_child[begin];
    end = k.trie.first_child[end];
  }
  push_backward(k, row, d);
}
