// The bodies of basic.h.

WL_KERNEL void run(const Copy& k, const Row& row) {
  const Values from = k.index != nullptr ? values_at(k.from, k.index[row.index]) : own_values(row, k.from);
  copy_row(own_values(row, k.to), from, k.width);
}

WL_KERNEL void run(const GatherRows& k, const Row& row) {
  const int source = k.index[row.index];
  copy_row(own_values(row, k.first.to), values_at(k.first.from, source), k.first.width);
  if (k.second.width > 0) copy_row(own_values(row, k.second.to), values_at(k.second.from, source), k.second.width);
}

WL_KERNEL int class_of(const RowClasses& index, int row, int group) {
  return index.values != nullptr ? row_of(index.values, row, index.stride)[group] : 0;
}

WL_KERNEL void run(const SumSegment& k, const Row& row) {
  const std::int64_t count = k.end - k.begin;
  const int first = row.index * k.classes;
  for (int i = 0; k.clear && i < k.classes; ++i) clear_row(floats_at(k.sums, first + i), k.width);
  const auto end = static_cast<int>(count * (row.index + 1) / k.segments);
  for (auto i = static_cast<int>(count * row.index / k.segments); i < end; ++i)
    add_row(floats_at(k.sums, first + class_of(k.index, i, 0)), values_at(k.from, k.begin + i), k.width);
}

WL_KERNEL void run(const AddSegments& k, const Row& row) {
  for (int i = 0; i < k.segments; ++i)
    add_row(floats_at(k.sums, row.index), floats_at(k.parts, i * k.classes + row.index), k.width);
}

WL_KERNEL void run(const OneHot& k, const Row& row) {
  const Values out = own_values(row, k.out);
  clear_row(out, k.groups * k.classes);
  for (int group = 0; group < k.groups; ++group) {
    const int column = group * k.classes + class_of(k.index, row.index, group);
    for (const Lane at : Lanes(1)) at.store(out + column, 1.0F);
  }
}

// Each member takes a stretch of the counts.
WL_KERNEL void run(const RunningTotals& k, const Row& /*row*/) {
  const int stretch = (k.end - k.begin + members() - 1) / members();
  const int begin = k.begin + member() * stretch, end = begin + stretch < k.end ? begin + stretch : k.end;
  int own = 0;
  for (int i = begin; i < end; ++i) own += k.counts[i];
  const Tally tally = team_tally(own);
  if (member() == 0) {
    k.counts[k.end] = k.start + tally.total;
    if (k.mailbox != nullptr) *k.mailbox = k.start + tally.total;
  }
  int total = k.start + tally.through - own;
  for (int i = begin; i < end; ++i) {
    const int count = k.counts[i];
    k.counts[i] = total;
    total += count;
  }
  if (k.owners == nullptr) return;
  meet();
  // A lone place, such as a trie's root, may own thousands of numbers, so the whole team writes them.
  const bool is_lone = k.end - k.begin == 1;
  for (int i = k.begin + (is_lone ? 0 : member()); i < k.end; i += members()) {
    const int last = k.counts[i + 1];
    for (int number = k.counts[i] + (is_lone ? member() : 0); number < last; number += is_lone ? members() : 1)
      k.owners[number] = i;
  }
}

// This is Kingma and Ba (2015), with PyTorch's constants, and with L2 added to the gradient.
WL_KERNEL void run(const Adam& k, const Row& row) {
  const std::ptrdiff_t first = static_cast<std::ptrdiff_t>(row.index) * Adam::kChunk;
  V poison = 0.0F;  // 0 × x is NaN unless x is finite.
  for (const Lane at : Lanes(Adam::kChunk)) {
    const V value = at.load(k.values + first), gradient = at.load(k.gradients + first) + k.l2 * value;
    const V m = 0.9F * at.load(k.first_moments + first) + 0.1F * gradient;
    const V v = 0.999F * at.load(k.second_moments + first) + 0.001F * gradient * gradient;
    const V next = value - k.rate * k.first_correction * m / (sqrt(v * k.second_correction) + 1e-8F);
    at.store(k.first_moments + first, m);
    at.store(k.second_moments + first, v);
    at.store(k.values + first, next);
    at.store(k.gradients + first, 0.0F);
    poison = poison + at.keep(0.0F * next + 0.0F * v);
  }
  if (sum_of(poison) != 0) *k.not_finite = 1;
}
