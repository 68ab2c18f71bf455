// LSTM and GRU cells as PyTorch defines them, with layer normalisation of the state.
// A child's gates are its symbol's row of a table plus a product of its parent's state, which siblings share.

WL_INLINE void run(const FinishTable& k, const Row& row) {
  const int h = k.hidden, summed = k.kind == CellKind::kLstm ? 4 * h : 2 * h;
  const float* products = own_floats(row, k.products);
  float* table = floats_at(k.table, row.index);
  for (const Lane at : Lanes(summed))
    at.store(table, at.load(products) + at.load(k.input_bias) + at.load(k.hidden_bias));
  if (k.kind == CellKind::kLstm) return;
  for (const Lane at : Lanes(h)) {
    at.store(table + 2 * h, at.load(products + 2 * h) + at.load(k.input_bias + 2 * h));
    at.store(table + 3 * h, at.load(k.hidden_bias + 2 * h));
  }
}

WL_INLINE void run(const TableBiasGradient& k, const Row& /*row*/) {
  const int h = k.hidden;
  for (int symbol = 0; symbol < k.symbols; ++symbol) {
    const float* table = floats_at(k.table, symbol);
    add_row(k.input_bias, table, k.kind == CellKind::kLstm ? 4 * h : 3 * h);
    add_row(k.hidden_bias, table, k.kind == CellKind::kLstm ? 4 * h : 2 * h);
    if (k.kind == CellKind::kGru) add_row(k.hidden_bias + 2 * h, table + 3 * h, h);
  }
}

// Records a node's state: y = (x − mean) / √(variance + ε), or x itself.
WL_INLINE void store_state(const CellTape& tape, int node, const float* x) {
  const int h = tape.hidden;
  float mean = 0, scale = 1;
  if (tape.normalise) {
    V sum = 0.0F, squares = 0.0F;
    for (const Lane at : Lanes(h)) sum = sum + at.keep(at.load(x));
    mean = sum_of(sum) / static_cast<float>(h);
    for (const Lane at : Lanes(h)) {
      const V deviation = at.keep(at.load(x) - mean);
      squares = squares + deviation * deviation;
    }
    scale = tape.inverse_deviation[node] = 1 / std::sqrt(sum_of(squares) / static_cast<float>(h) + 1e-5F);
  }
  const Values state = values_at(tape.state, node);
  for (const Lane at : Lanes(h)) {
    const V y = (at.load(x) - mean) * scale;
    at.store(state, y);
    if (tape.kind == CellKind::kGru) at.store(floats_at(tape.memory, node), y);
  }
}

// Turns dy into dx = (dy − mean(dy) − y mean(y dy)) / √(variance + ε). A GRU's memory is y too.
WL_INLINE void unwind_state(const CellTape& tape, int node, float* d, const float* d_memory) {
  const int h = tape.hidden;
  if (tape.kind == CellKind::kGru && d_memory != nullptr) add_row(d, d_memory, h);
  if (!tape.normalise) return;
  const Values y = values_at(tape.state, node);
  V sum = 0.0F;
  for (const Lane at : Lanes(h)) sum = sum + at.keep(at.load(d));
  const float mean = sum_of(sum) / static_cast<float>(h), along = dot(d, y, h) / static_cast<float>(h);
  const float scale = tape.inverse_deviation[node];
  for (const Lane at : Lanes(h)) at.store(d, (at.load(d) - mean - along * at.load(y)) * scale);
}

WL_INLINE void run(const StartState& k, const Row& row) {
  clear_row(floats_at(k.tape.memory, row.index), k.tape.hidden);
  store_state(k.tape, row.index, own_floats(row, k.initial));
}

WL_INLINE void run(const StartGradient& k, const Row& row) {
  float* d = floats_at(k.d_initial, row.index);
  sum_inflows(d, {k.d_state}, row.index, k.tape.hidden);
  unwind_state(k.tape, row.index, d, sparse_row(k.d_memory, row.index));
}

struct Gates {
  V a, b, c, d;
};

template <class From>
WL_INLINE Gates load_gates(const Lane& at, From from, int h) {
  return {at.load(from), at.load(from + h), at.load(from + 2 * h), at.load(from + 3 * h)};
}

template <class To>
WL_INLINE void store_gates(const Lane& at, To to, int h, const Gates& gates, bool fourth = true) {
  at.store(to, gates.a);
  at.store(to + h, gates.b);
  at.store(to + 2 * h, gates.c);
  if (fourth) at.store(to + 3 * h, gates.d);
}

// c = f c₀ + i g, h = o tanh(c). The gates enter as pre-activations and leave activated, for backward.
WL_INLINE V lstm_forward(Gates& gates, V previous, V& memory) {
  auto& [i, f, g, o] = gates;
  gates = {sigmoid(i), sigmoid(f), tanh(g), sigmoid(o)};
  memory = f * previous + i * g;
  return o * tanh(memory);
}

// The gates leave as the gradients of their pre-activations. Returns that of c₀.
WL_INLINE V lstm_backward(Gates& gates, V previous, V memory, V d_state, V d_memory) {
  const auto [i, f, g, o] = gates;
  const V squashed = tanh(memory), d = d_memory + d_state * (o - o * squashed * squashed);
  gates = {d * g * (i - i * i), d * previous * (f - f * f), d * (i - i * g * g), d_state * squashed * (o - o * o)};
  return d * f;
}

// n = tanh(input part + r × recurrent part), h = (1 − z) n + z h₀.
WL_INLINE V gru_forward(Gates& gates, V previous) {
  auto& [r, z, n, recurrent] = gates;
  r = sigmoid(r);
  z = sigmoid(z);
  n = tanh(n + r * recurrent);
  return n + z * (previous - n);
}

WL_INLINE V gru_backward(Gates& gates, V previous, V d_state) {
  const auto [r, z, n, recurrent] = gates;
  const V d_n = d_state * (1.0F - z) * (1.0F - n * n);
  gates = {d_n * recurrent * (r - r * r), d_state * (previous - n) * (z - z * z), d_n, d_n * r};
  return d_state * z;
}

WL_INLINE void run(const CellForward& k, const Row& row) {
  const CellTape tape = k.tape;
  const int h = tape.hidden;
  const auto [parent, begin, end] = siblings_at(k.tree, row.index);
  const float *recurrent = own_floats(row, k.recurrent), *previous = floats_at(tape.memory, parent);
  float* state = own_floats(row, k.scratch);
  for (int node = begin; node < end; ++node) {
    const float* table = floats_at(k.table, k.tree.symbol[node]);
    float* memory = floats_at(tape.memory, node);
    const Values kept = tape.gates.data != nullptr ? values_at(tape.gates, node) : Values{};
    for (const Lane at : Lanes(h)) {
      Gates gates = load_gates(at, table, h);
      gates.a = gates.a + at.load(recurrent);
      gates.b = gates.b + at.load(recurrent + h);
      if (tape.kind == CellKind::kLstm) {
        gates.c = gates.c + at.load(recurrent + 2 * h);
        gates.d = gates.d + at.load(recurrent + 3 * h);
        V c = 0.0F;
        at.store(state, lstm_forward(gates, at.load(previous), c));
        at.store(memory, c);
      } else {
        gates.d = gates.d + at.load(recurrent + 2 * h);
        at.store(state, gru_forward(gates, at.load(previous)));
      }
      if (kept.address != nullptr) store_gates(at, kept, h, gates);
    }
    store_state(tape, node, state);
  }
}

WL_INLINE void run(const CellBackward& k, const Row& row) {
  const CellTape tape = k.tape;
  const int h = tape.hidden;
  const auto [parent, begin, end] = siblings_at(k.tree, row.index);
  const float* previous = floats_at(tape.memory, parent);
  float *d_state = own_floats(row, k.scratch), *siblings = d_state + h,
        *d_previous = floats_at(k.d_parent_memory, row.index);
  const Values d_recurrent = row.own(k.d_recurrent);
  for (int node = begin; node < end; ++node) {
    const float *d_memory = sparse_row(k.d_memory, node), *memory = floats_at(tape.memory, node);
    sum_inflows(d_state, k.d_state, node, h);
    unwind_state(tape, node, d_state, d_memory);
    const Values kept = values_at(tape.gates, node);
    for (const Lane at : Lanes(h)) {
      Gates gates = load_gates(at, kept, h);
      V d = tape.kind == CellKind::kGru ? gru_backward(gates, at.load(previous), at.load(d_state))
                                        : lstm_backward(gates, at.load(previous), at.load(memory), at.load(d_state),
                                                        d_memory != nullptr ? at.load(d_memory) : V(0.0F));
      store_gates(at, kept, h, gates);
      if (tape.kind == CellKind::kGru) gates.c = gates.d;
      if (node > begin) {
        const Gates sum = load_gates(at, siblings, h);
        gates = {sum.a + gates.a, sum.b + gates.b, sum.c + gates.c, sum.d + gates.d};
        d = d + at.load(d_previous);
      }
      at.store(d_previous, d);
      if (node + 1 < end) {
        store_gates(at, siblings, h, gates);
      } else {
        store_gates(at, d_recurrent, h, gates, tape.kind == CellKind::kLstm);
      }
    }
  }
}
