// The bodies of soft.h.

WL_KERNEL int only_sequence_of(const TrieView& trie, int node) { return sequence_at(trie, trie.row_begin[node]); }

WL_KERNEL int soft_row_of(const TrieView& trie, const SoftSequences& soft, int node) {
  return (trie.level[node] - soft.first_level) * soft.sequences + only_sequence_of(trie, node);
}

WL_KERNEL void run(const GatherSoft& k, const Row& row) {
  copy_row(own_values(row, k.to), floats_at(k.soft.weights, soft_row_of(k.trie, k.soft, row.index)), k.soft.symbols);
}

WL_KERNEL void run(const AddSoftGradient& k, const Row& row) {
  add_row(floats_at(k.soft.d_weights, soft_row_of(k.trie, k.soft, row.index)), own_floats(row, k.from), k.soft.symbols);
}

// Calls take(i, u) for each i below `count`, where u is uniform within (0, 1). The members share them out by fours.
template <class Take>
WL_KERNEL void for_uniforms(const BatchRng& rng, int sequence, int position, int count, const Take& take) {
  const int fours = (count + 3) / 4;
  for (int four = member(); four < fours; four += members()) {
    const auto bits = rng.at(sequence, position * fours + four);
    for (int i = 0; i < 4 && 4 * four + i < count; ++i)
      take(4 * four + i, (static_cast<float>(bits[i] >> 41) + 0.5F) * 0x1p-23F);
  }
}

WL_KERNEL float inverse_temperature(const Relaxation& of) {
  return of.log_temperature != nullptr ? std::exp(-*of.log_temperature) : 1 / of.temperature;
}

WL_KERNEL void run(const RelaxSymbol& k, const Row& row) {
  const HeadTape& tape = k.of.tape;
  const int symbols = tape.classes, sequence = only_sequence_of(tape.trie, row.index),
            position = item_at(tape, row.index).position;
  const float *log_p = floats_at(tape.log_p, row.index), scale = inverse_temperature(k.of);
  float *log_y = floats_at(k.of.log_y, row.index),
        *weights = floats_at(k.of.soft.weights, soft_row_of(tape.trie, k.of.soft, row.index));
  for_uniforms(k.rng, sequence, position, symbols, [&](int symbol, float uniform) WL_LAMBDA {
    log_y[symbol] = (log_p[symbol] - std::log(-std::log(uniform))) * scale;
  });
  const int best = argmax(log_y, symbols);
  if (member() == 0) *targets_at(tape.targets, tape.targets.values, sequence, position) = best;
  const float largest = largest_of(log_y, symbols);
  V sum = 0.0F;
  for (const Lane at : Lanes(symbols)) sum = sum + at.keep(exp(at.load(log_y) - largest));
  const float log_total = std::log(sum_of(sum));
  for (const Lane at : Lanes(symbols)) {
    const V own = at.load(log_y) - largest - log_total;
    at.store(log_y, own);
    at.store(weights, k.is_straight_through ? V(0.0F) : exp(own));
  }
  if (k.is_straight_through && member() == 0) weights[best] = 1;
}

// With z = (log p + noise) / τ, dz = y (dy − y·dy). That sums to 0, so the logits have dz / τ, and log τ has −dz·log y.
WL_KERNEL void run(const RelaxBackward& k, const Row& row) {
  const int symbols = k.of.soft.symbols;
  const float *log_y = floats_at(k.of.log_y, row.index), scale = inverse_temperature(k.of);
  const float* d_y = floats_at(k.of.soft.d_weights, soft_row_of(k.of.tape.trie, k.of.soft, row.index));
  V sum = 0.0F;
  for (const Lane at : Lanes(symbols)) sum = sum + at.keep(exp(at.load(log_y)) * at.load(d_y));
  const float mean = sum_of(sum);
  sum = 0.0F;
  for (const Lane at : Lanes(symbols)) {
    const V d_z = exp(at.load(log_y)) * (at.load(d_y) - mean);
    at.store(values_at(k.d_products, row.index), d_z * scale);
    sum = sum - at.keep(d_z * at.load(log_y));
  }
  const float d_log_temperature = sum_of(sum);
  for (const Lane at : Lanes(1)) at.store(values_at(k.d_log_temperatures, row.index), d_log_temperature);
}

WL_KERNEL void run(const DropOut& k, const Row& row) {
  float* mask = floats_at(k.masks, row.index);
  for_uniforms(k.rng, only_sequence_of(k.trie, row.index), k.trie.level[row.index] - 1, k.width,
               [&](int column, float uniform) WL_LAMBDA { mask[column] = uniform < k.rate ? 0 : 1 / (1 - k.rate); });
  for (const Lane at : Lanes(k.width))
    at.store(values_at(k.to, row.index), at.load(values_at(k.from, row.index)) * at.load(mask));
}

WL_KERNEL void run(const DropOutBackward& k, const Row& row) {
  sum_inflows(row.scratch, {k.d_to}, row.index, k.width);
  for (const Lane at : Lanes(k.width))
    at.store(values_at(k.d_from, row.index), at.load(row.scratch) * at.load(floats_at(k.masks, row.index)));
}
