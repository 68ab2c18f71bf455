// The bodies of kernels.h.

WL_KERNEL void run(const BlankSequence& k, const Row& row) {
  const Sequences& sequences = k.sequences;
  for (int i = 0; i < sequences.stride; ++i) row_of(sequences.symbols, row.index, sequences.stride)[i] = 0;
  sequences.lengths[row.index] = sequences.stride;
}
