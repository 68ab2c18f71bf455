// Helpers for all kernels, and copies, sums and Adam.

WL_INLINE float* floats_at(const Matrix& matrix, int row) { return reinterpret_cast<float*>(matrix.address(row)); }
WL_INLINE float* own_floats(const Row& row, const Matrix& matrix) {
  return reinterpret_cast<float*>(row.own(matrix).address);
}

template <class T>
WL_INLINE T* row_of(T* array, int row, int stride) {
  return array + static_cast<std::ptrdiff_t>(row) * stride;
}

WL_INLINE V sigmoid(V x) { return 1.0F / (1.0F + exp(-x)); }
WL_INLINE V tanh(V x) { return 2.0F / (1.0F + exp(-2.0F * x)) - 1.0F; }

template <class To, class From>
WL_INLINE void copy_row(To to, From from, int width) {
  for (const Lane at : Lanes(width)) at.store(to, at.load(from));
}

template <class To>
WL_INLINE void clear_row(To to, int width) {
  for (const Lane at : Lanes(width)) at.store(to, 0.0F);
}

template <class From>
WL_INLINE void add_row(float* to, From from, int width, float scale = 1) {
  for (const Lane at : Lanes(width)) at.store(to, at.load(to) + scale * at.load(from));
}

template <class A, class B>
WL_INLINE float dot(A a, B b, int width) {
  V sum = 0.0F;
  for (const Lane at : Lanes(width)) sum = sum + at.keep(at.load(a) * at.load(b));
  return sum_of(sum);
}

// Null if the node has no row.
WL_INLINE const float* sparse_row(const Sparse& sparse, int node) {
  if (sparse.rows.data == nullptr) return nullptr;
  if (sparse.starts == nullptr) return floats_at(sparse.rows, node);
  return sparse.starts[node + 1] > sparse.starts[node] ? floats_at(sparse.rows, sparse.starts[node]) : nullptr;
}

WL_INLINE void sum_inflows(float* sum, const Inflows& inflows, int node, int width) {
  const float *a = sparse_row(inflows[0], node), *b = sparse_row(inflows[1], node), *c = sparse_row(inflows[2], node);
  for (const Lane at : Lanes(width)) {
    at.store(sum, (a != nullptr ? at.load(a) : V(0.0F)) + (b != nullptr ? at.load(b) : V(0.0F)) +
                      (c != nullptr ? at.load(c) : V(0.0F)));
  }
}

WL_INLINE void run(const Copy& k, const Row& row) {
  copy_row(row.own(k.to), k.index != nullptr ? values_at(k.from, k.index[row.index]) : row.own(k.from), k.width);
}

WL_INLINE void run(const SumByIndex& k, const Row& row) {
  const std::int64_t count = k.end - k.begin;
  const int first = row.index * k.classes;
  for (int i = 0; k.clear && i < k.classes; ++i) clear_row(floats_at(k.sums, first + i), k.width);
  const auto end = static_cast<int>(count * (row.index + 1) / k.segments);
  for (auto i = static_cast<int>(count * row.index / k.segments); i < end; ++i) {
    const int target = k.index != nullptr ? *row_of(k.index, i, k.index_stride) : 0;
    add_row(floats_at(k.sums, first + target), values_at(k.from, k.begin + i), k.width);
  }
}

WL_INLINE void run(const AddSegments& k, const Row& row) {
  for (int i = 0; i < k.segments; ++i)
    add_row(floats_at(k.sums, row.index), floats_at(k.parts, i * k.classes + row.index), k.width);
}

WL_INLINE void run(const RunningTotals& k, const Row& /*row*/) {
  int total = k.start;
  for (int first = 0; first < k.count; first += members()) {
    const int i = first + member(), value = i < k.count ? k.values[i] : 0;
    const Tally tally = team_tally(value);
    if (i < k.count) k.values[i] = total + tally.through - value;
    total += tally.total;
  }
  k.values[k.count] = total;
}

// Kingma and Ba (2015), with PyTorch's constants, and L2 added to the gradient.
WL_INLINE void run(const Adam& k, const Row& row) {
  const std::ptrdiff_t first = static_cast<std::ptrdiff_t>(row.index) * Adam::kChunk;
  V poison = 0.0F;  // 0 × x is NaN unless x is finite
  for (const Lane at : Lanes(static_cast<int>(k.count - first < Adam::kChunk ? k.count - first : Adam::kChunk))) {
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
