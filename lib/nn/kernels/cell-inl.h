// The bodies of cell.h.

struct Gates {
  V a, b, c, d;
};

// Each cell defines cell_forward and cell_backward.
#include "nn/cells/all-inl.h"

// Blocks from `kCount` on are left out.
template <int kCount, class From>
WL_KERNEL Gates load_gates(const Lane& at, From from, int pitch) {
  return {at.load(from), at.load_if(kCount > 1, from + pitch), at.load_if(kCount > 2, from + 2 * pitch),
          at.load_if(kCount > 3, from + 3 * pitch)};
}

template <int kCount, class To>
WL_KERNEL void store_gates(const Lane& at, To to, int pitch, const Gates& gates) {
  at.store(to, gates.a);
  if (kCount > 1) at.store(to + pitch, gates.b);
  if (kCount > 2) at.store(to + 2 * pitch, gates.c);
  if (kCount > 3) at.store(to + 3 * pitch, gates.d);
}

WL_KERNEL Gates add_gates(const Gates& x, const Gates& y) { return {x.a + y.a, x.b + y.b, x.c + y.c, x.d + y.d}; }

// Records x, normalised if the tape says so, as a node's state.
WL_KERNEL void store_state(const CellTape& tape, int node, const float* x) {
  const Normaliser normaliser = tape.normalise ? normaliser_of(x, tape.hidden) : Normaliser{};
  if (tape.normalise) tape.inverse_deviation[node] = normaliser.scale;
  const Values state = values_at(tape.state, node);
  for (const Lane at : Lanes(tape.hidden)) {
    const V y = (at.load(x) - normaliser.mean) * normaliser.scale;
    at.store(state, y);
    if (!tape.has_memory) at.store(floats_at(tape.memory, node), y);
  }
}

WL_KERNEL V load_memory_gradient(const Lane& at, const Sparse& d_memory, RowSpan span) {
  const float* first = floats_at(d_memory.rows, span.first);
  return add_further_rows(at, at.load_if(span.count > 0, first), first, d_memory.rows.stride, span.count);
}

// Turns `d` from the gradient of a node's state into that of what store_state was given.
WL_KERNEL void store_state_backward(const CellTape& tape, int node, float* d, const Sparse& d_memory) {
  if (const RowSpan span = rows_of(d_memory, node); !tape.has_memory && span.count > 0) {
    for (const Lane at : Lanes(tape.hidden)) at.store(d, at.load(d) + load_memory_gradient(at, d_memory, span));
  }
  if (tape.normalise) normalise_backward(d, values_at(tape.state, node), tape.inverse_deviation[node], tape.hidden);
}

WL_KERNEL void run(const StartState& k, const Row& row) {
  clear_row(floats_at(k.tape.memory, row.index), k.tape.hidden);
  store_state(k.tape, row.index, own_floats(row, k.initial));
}

WL_KERNEL void run(const StartBackward& k, const Row& row) {
  sum_inflows(row.scratch, {k.d_state}, row.index, k.tape.hidden);
  store_state_backward(k.tape, row.index, row.scratch, k.d_memory);
  copy_row(values_at(k.d_initial, row.index), row.scratch, k.tape.hidden);
}

template <class Kind>
WL_KERNEL void run_cell(Kind cell, const CellForward& k, const Row& row) {
  const CellTape& tape = k.tape;
  const auto [parent, begin, end] = siblings_at(k.trie, row.index);
  const Values recurrent = own_values(row, k.recurrent);
  const float* previous = floats_at(tape.memory, parent);
  for (int node = begin; node < end; ++node) {
    const float* table = floats_at(k.input.table, k.input.symbols != nullptr ? k.input.symbols[node] : node);
    for (const Lane at : Lanes(tape.hidden)) {
      Gates gates = add_gates(load_gates<kCellBlocks>(at, table, tape.pitch),
                              load_gates<Kind::kGates>(at, recurrent, tape.pitch));
      V memory = 0.0F;
      at.store(row.scratch, cell_forward(cell, gates, at.load(previous), memory));
      if (Kind::kHasMemory) at.store(floats_at(tape.memory, node), memory);
      if (tape.gates.data != nullptr) store_gates<kCellBlocks>(at, values_at(tape.gates, node), tape.pitch, gates);
    }
    store_state(tape, node, row.scratch);
  }
}

template <class Kind>
WL_KERNEL void run_cell(Kind cell, const CellBackward& k, const Row& row) {
  const CellTape& tape = k.tape;
  const auto [parent, begin, end] = siblings_at(k.trie, row.index);
  const float* previous = floats_at(tape.memory, parent);
  float *d_state = row.scratch, *earlier_siblings = d_state + tape.pitch;
  float* d_previous = floats_at(k.d_parent_memory, row.index);
  for (int node = begin; node < end; ++node) {
    const RowSpan d_memory = Kind::kHasMemory ? rows_of(k.d_memory, node) : RowSpan{0, 0};
    sum_inflows(d_state, k.d_state, node, tape.hidden);
    store_state_backward(tape, node, d_state, k.d_memory);
    const Values kept = values_at(tape.gates, node);
    for (const Lane at : Lanes(tape.hidden)) {
      Gates gates = load_gates<kCellBlocks>(at, kept, tape.pitch);
      const V before = at.load(previous), memory = at.load_if(Kind::kHasMemory, floats_at(tape.memory, node));
      V d =
          cell_backward(cell, gates, before, memory, at.load(d_state), load_memory_gradient(at, k.d_memory, d_memory));
      store_gates<kCellBlocks>(at, kept, tape.pitch, gates);
      if (node > begin) {
        gates = add_gates(load_gates<Kind::kGates>(at, earlier_siblings, tape.pitch), gates);
        d = d + at.load(d_previous);
      }
      at.store(d_previous, d);
      if (node + 1 < end) {
        store_gates<Kind::kGates>(at, earlier_siblings, tape.pitch, gates);
      } else if (!kLayout.slot_per_child) {
        store_gates<Kind::kGates>(at, own_values(row, k.d_recurrent), tape.pitch, gates);
      }
    }
  }
}

// Finds the tape's cell in the table, from `kPlace` on, and runs the body that was compiled for it.
template <int kPlace = 0, class Kernel>
WL_KERNEL void run_for_cell(const Kernel& k, const Row& row) {
  if (k.tape.kind == CellKind{kPlace}) {
    run_cell(Cell<CellKind{kPlace}>(), k, row);
  } else if constexpr (kPlace + 1 < std::tuple_size_v<decltype(kCells)>) {
    run_for_cell<kPlace + 1>(k, row);
  }
}

WL_KERNEL void run(const CellForward& k, const Row& row) { run_for_cell(k, row); }
WL_KERNEL void run(const CellBackward& k, const Row& row) { run_for_cell(k, row); }
