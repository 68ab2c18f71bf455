// The neural stack (Grefenstette et al. 2015), with strengths that may exceed 1. The stack at a node holds the
// vectors that it and its ancestors pushed, so a node keeps only its own vector and the strengths.

WL_INLINE float positive_part(float x) { return x > 0 ? x : 0; }

WL_INLINE void choose_actions(const StackForward& k, const Row& row, float* actions) {
  const int node = row.index;
  if (k.tape.branching == Branching::kLeft) {
    actions[0] = actions[1] = actions[2] = 1;
  } else if (k.tape.branching == Branching::kRandom) {
    const auto bits =
        k.dice.roll(Dice::kStrengths, sequence_at(k.tree, k.tree.row_begin[node]), k.tree.level[node] - 1);
    for (int i = 0; i < 3; ++i) actions[i] = k.tape.bounds[i] * static_cast<float>(unit_interval(bits[i]));
  } else {
    const float* products = own_floats(row, k.action_products);
    for (int i = 0; i < 3; ++i) actions[i] = k.tape.bounds[i] / (1 + std::exp(-products[i] - k.action_bias[i]));
  }
}

// Pop u: s_i ← max(0, s_i − max(0, u − Σ_{j>i} s_j)). Push d. Read r: Σ_i min(s_i, max(0, r − Σ_{j>i} s_j)) v_i.
WL_INLINE void run(const StackForward& k, const Row& row) {
  const StackTape& tape = k.tape;
  const int node = row.index, top = k.tree.level[node] - 1;
  const float *products = own_floats(row, k.value_products), *before = floats_at(tape.strengths, k.tree.parent[node]);
  const Values value = values_at(tape.values, node);
  for (const Lane at : Lanes(tape.width)) at.store(value, tanh(at.load(products) + at.load(k.value_bias)));

  float *actions = floats_at(tape.actions, node), *strengths = floats_at(tape.strengths, node);
  choose_actions(k, row, actions);
  float above = 0;
  for (int i = top - 1; i >= 0; above += before[i--])
    strengths[i] = positive_part(before[i] - positive_part(actions[0] - above));
  strengths[top] = actions[1];

  float *weights = floats_at(tape.weights, node), *read = own_floats(row, k.scratch);
  clear_row(read, tape.width);
  above = 0;
  for (int i = top, pusher = node; i >= 0; above += strengths[i--], pusher = k.tree.parent[pusher]) {
    const float reach = positive_part(actions[2] - above);
    weights[i] = reach < strengths[i] ? reach : strengths[i];
    if (weights[i] > 0) add_row(read, values_at(tape.values, pusher), tape.width, weights[i]);
  }
  copy_row(values_at(tape.reads, node), read, tape.width);
}

// Turns `d` from the gradient of the read weights into that of the parent's strengths. Which side of each min and max
// was taken shows in the values that forward kept.
WL_INLINE void unwind_strengths(const StackBackward& k, int node, float* d, float* d_products) {
  const StackTape& tape = k.tape;
  const int top = k.tree.level[node] - 1;
  const float *strengths = floats_at(tape.strengths, node), *weights = floats_at(tape.weights, node);
  const float *before = floats_at(tape.strengths, k.tree.parent[node]), *actions = floats_at(tape.actions, node);
  float d_pop = 0, d_push = 0, d_reach = 0;
  for (int i = 0; i <= top; ++i) {
    // Whatever was cut short below i, by the read or by the pop, was cut by this strength too.
    float d_strength = -d_reach;
    (weights[i] < strengths[i] ? d_reach : d_strength) += d[i];
    for (int child = k.tree.first_child[node]; child < k.tree.first_child[node + 1]; ++child) {
      d_strength += floats_at(k.d_parent_strengths, child)[i];
    }
    if (i == top) {
      d_push = d_strength;
    } else {
      d[i] = (strengths[i] > 0 ? d_strength : 0) - d_pop;
      if (strengths[i] > 0 && strengths[i] < before[i]) d_pop -= d_strength;
    }
  }
  const std::array d_actions{d_pop, d_push, d_reach};
  for (int i = 0; i < 3; ++i) d_products[i] = d_actions[i] * actions[i] * (1 - actions[i] / tape.bounds[i]);
}

WL_INLINE void unwind_actions(const StackBackward& k, const Row& row, const float* d_read) {
  const StackTape& tape = k.tape;
  const int node = row.index;
  float *d = floats_at(k.d_parent_strengths, node), *d_products = own_floats(row, k.scratch) + tape.width;
  for (int i = k.tree.level[node] - 1, pusher = node; i >= 0; --i, pusher = k.tree.parent[pusher]) {
    const float d_weight =
        floats_at(tape.weights, node)[i] > 0 ? dot(d_read, values_at(tape.values, pusher), tape.width) : 0;
    if (member() == 0) d[i] = d_weight;
  }
  if (member() == 0) unwind_strengths(k, node, d, d_products);
  copy_row(row.own(k.d_action_products), d_products, 3);
}

WL_INLINE void run(const StackBackward& k, const Row& row) {
  const StackTape& tape = k.tape;
  const int node = row.index, top = k.tree.level[node] - 1;
  float* d = own_floats(row, k.scratch);
  sum_inflows(d, k.d_read, node, tape.width);
  copy_row(values_at(k.d_reads, node), d, tape.width);
  if (tape.branching == Branching::kLearned) unwind_actions(k, row, d);

  // This node's vector was read by it and by its descendants, which lie together on each level.
  clear_row(d, tape.width);
  for (int begin = node, end = node + 1; begin < end;
       begin = k.tree.first_child[begin], end = k.tree.first_child[end]) {
    for (int reader = begin; reader < end; ++reader) {
      const float weight = floats_at(tape.weights, reader)[top];
      if (weight > 0) add_row(d, values_at(k.d_reads, reader), tape.width, weight);
    }
  }
  const Values value = values_at(tape.values, node), d_products = row.own(k.d_value_products);
  for (const Lane at : Lanes(tape.width)) {
    const V v = at.load(value);
    at.store(d_products, at.load(d) * (1.0F - v * v));
  }
}
