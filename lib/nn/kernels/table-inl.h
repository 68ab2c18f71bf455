// The bodies of table.h.

WL_KERNEL float* vector_of(const SymbolVectors& vectors, int symbol) {
  return symbol < vectors.symbols ? floats_at(vectors.embedding, symbol) : vectors.start;
}

WL_KERNEL void run(const GatherVectors& k, const Row& row) {
  copy_row(own_values(row, k.to), vector_of(k.from, row.index), k.from.width);
}

WL_KERNEL void run(const AddVectorGradients& k, const Row& row) {
  add_row(vector_of(k.to, row.index), own_floats(row, k.from), k.to.width);
}

WL_KERNEL void run(const FinishTable& k, const Row& row) {
  const TableParts& parts = k.parts;
  const float* products = own_floats(row, parts.products);
  float* table = floats_at(parts.table, row.index);
  clear_row(table, kCellBlocks * parts.pitch);
  for (int gate = 0; gate < parts.gates; ++gate) {
    const int from = gate * parts.pitch;
    float* block = table + parts.block_of_gate[gate] * parts.pitch;
    for (const Lane at : Lanes(parts.hidden))
      at.store(block, at.load(products + from) + at.load(parts.input_bias + from));
  }
  add_row(table, parts.hidden_bias, parts.gates * parts.pitch);
}

WL_KERNEL void run(const TableBackward& k, const Row& row) {
  const TableParts& d = k.gradients;
  const int own = row.index * d.pitch, of_input = d.block_of_gate[row.index] * d.pitch;
  for (const Lane at : Lanes(d.hidden)) {
    V input_bias = at.load(d.input_bias + own), hidden_bias = at.load(d.hidden_bias + own);
    for (int symbol = 0; symbol < k.symbols; ++symbol) {
      const float* table = floats_at(d.table, symbol);
      const V input = at.load(table + of_input);
      input_bias = input_bias + input;
      hidden_bias = hidden_bias + at.load(table + own);
      at.store(values_at(d.products, symbol) + own, input);
    }
    at.store(d.input_bias + own, input_bias);
    at.store(d.hidden_bias + own, hidden_bias);
  }
}
