// Arithmetic on rows, for all kernels.

WL_KERNEL float* floats_at(const Matrix& matrix, int row) {
  return static_cast<float*>(matrix.data) + static_cast<std::ptrdiff_t>(row - matrix.first) * matrix.stride;
}

// These two also take a local matrix.
WL_KERNEL float* own_floats(const Row& row, const Matrix& matrix) {
  return floats_at(matrix, matrix.local ? row.local_index : row.index);
}
WL_KERNEL Values own_values(const Row& row, const Matrix& matrix) {
  return values_at(matrix, matrix.local ? row.local_index : row.index);
}

template <class T>
WL_KERNEL T* row_of(T* array, int row, int stride) {
  return array + static_cast<std::ptrdiff_t>(row) * stride;
}

WL_KERNEL V sigmoid(V x) { return 1.0F / (1.0F + exp(-x)); }
WL_KERNEL V tanh(V x) { return 2.0F / (1.0F + exp(-2.0F * x)) - 1.0F; }

template <class To, class From>
WL_KERNEL void copy_row(To to, From from, int width) {
  for (const Lane at : Lanes(width)) at.store(to, at.load(from));
}

template <class To>
WL_KERNEL void clear_row(To to, int width) {
  for (const Lane at : Lanes(width)) at.store(to, 0.0F);
}

template <class From>
WL_KERNEL void add_row(float* to, From from, int width, float scale = 1) {
  for (const Lane at : Lanes(width)) at.store(to, at.load(to) + scale * at.load(from));
}

template <class A, class B>
WL_KERNEL float dot(A a, B b, int width) {
  V sum = 0.0F;
  for (const Lane at : Lanes(width)) sum = sum + at.keep(at.load(a) * at.load(b));
  return sum_of(sum);
}

WL_KERNEL float mean_of(const float* x, int width) {
  V sum = 0.0F;
  for (const Lane at : Lanes(width)) sum = sum + at.keep(at.load(x));
  return sum_of(sum) / static_cast<float>(width);
}

// Layer normalisation is y = (x − mean) × scale, where scale = 1 / √(variance + ε).
struct Normaliser {
  float mean = 0, scale = 1;
};

WL_KERNEL Normaliser normaliser_of(const float* x, int width) {
  const float mean = mean_of(x, width);
  V squares = 0.0F;
  for (const Lane at : Lanes(width)) {
    const V deviation = at.keep(at.load(x) - mean);
    squares = squares + deviation * deviation;
  }
  return {mean, 1 / std::sqrt(sum_of(squares) / static_cast<float>(width) + 1e-5F)};
}

// Turns `d` from dy into dx = (dy − mean(dy) − y mean(y dy)) × scale.
WL_KERNEL void normalise_backward(float* d, Values y, float scale, int width) {
  const float mean = mean_of(d, width), along = dot(d, y, width) / static_cast<float>(width);
  for (const Lane at : Lanes(width)) at.store(d, (at.load(d) - mean - along * at.load(y)) * scale);
}

// These are the rows that a Sparse has for one node.
struct RowSpan {
  int first, count;
};

WL_KERNEL RowSpan rows_of(const Sparse& sparse, int node) {
  if (sparse.rows.data == nullptr) return {0, 0};
  if (sparse.starts == nullptr) return {node, 1};
  return {sparse.starts[node], sparse.starts[node + 1] - sparse.starts[node]};
}

// A node has more than one row only where each of its children has a slot.
template <class From>
WL_KERNEL V add_further_rows(const Lane& at, V sum, From first, int stride, int count) {
  if constexpr (kLayout.slot_per_child) {
    for (int i = 1; i < count; ++i) sum = sum + at.load(first + static_cast<std::ptrdiff_t>(i) * stride);
  }
  return sum;
}

WL_KERNEL void sum_inflows(float* sum, const Inflows& inflows, int node, int width) {
  const RowSpan a = rows_of(inflows[0], node), b = rows_of(inflows[1], node), c = rows_of(inflows[2], node);
  const Values from_a = values_at(inflows[0].rows, a.first), from_b = values_at(inflows[1].rows, b.first),
               from_c = values_at(inflows[2].rows, c.first);
  for (const Lane at : Lanes(width)) {
    V total = at.load_if(a.count > 0, from_a) + at.load_if(b.count > 0, from_b) + at.load_if(c.count > 0, from_c);
    total = add_further_rows(at, total, from_a, inflows[0].rows.stride, a.count);
    total = add_further_rows(at, total, from_b, inflows[1].rows.stride, b.count);
    at.store(sum, add_further_rows(at, total, from_c, inflows[2].rows.stride, c.count));
  }
}
