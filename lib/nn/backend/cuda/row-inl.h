// The GPU's row type: what kernels/all-inl.h asks of a back end. It is included inside a class template that has the
// parameters `Crew`, a team of teams.h, `kWidth`, the values that a thread takes at once, and `kIsHalf`.

using V = Vector<kWidth>;
static constexpr Layout kLayout = kCudaLayout;

WL_KERNEL int member() { return Crew::member(); }
WL_KERNEL int members() { return Crew::members(); }
WL_KERNEL void meet() { Crew::meet(); }
WL_KERNEL Tally team_tally(int value) { return Crew::tally(value); }

template <class T>
WL_KERNEL T team_sum(T value) {
  return Crew::reduce(value, [](T a, T b) { return a + b; });
}
WL_KERNEL int team_min(int value) {
  return Crew::reduce(value, [](int a, int b) { return a < b ? a : b; });
}
WL_KERNEL float sum_of(V values) {
  return team_sum(values.fold([](float a, float b) { return a + b; }));
}
WL_KERNEL float max_of(V values) {
  const auto larger = [](float a, float b) { return fmaxf(a, b); };
  return Crew::reduce(values.fold(larger), larger);
}

// A wide kernel is compiled for each precision, since a branch between two loads would keep them from overlapping.
WL_KERNEL Values values_at(const Matrix& matrix, int row) {
  if (kWidth == 1) return Values::of(matrix, row);
  const Values first{static_cast<char*>(matrix.data), kIsHalf};
  return first + static_cast<std::ptrdiff_t>(row - matrix.first) * matrix.stride;
}

// The last vector of a row reaches into its padding, where it stores zeros.
struct Lane {
  int column, columns;

  __device__ V load_if(bool wanted, const float* row) const {
    return wanted ? *reinterpret_cast<const V*>(row + column) : V(0.0F);
  }
  __device__ V load_if(bool wanted, Values row) const {
    if (!row.is_half) return load_if(wanted, reinterpret_cast<const float*>(row.address));
    return (wanted ? *reinterpret_cast<const HalfVector<kWidth>*>((row + column).address) : HalfVector<kWidth>{})
        .widened();
  }
  template <class From>
  __device__ V load(From row) const {
    return load_if(true, row);
  }

  __device__ void store(float* row, V value) const { *reinterpret_cast<V*>(row + column) = keep(value); }
  __device__ void store(Values row, V value) const {
    if (!row.is_half) return store(reinterpret_cast<float*>(row.address), value);
    *reinterpret_cast<HalfVector<kWidth>*>((row + column).address) = HalfVector<kWidth>::rounded(keep(value));
  }

  __device__ V keep(V value, float blank = 0) const {
    for (int i = 1; i < kWidth; ++i) value.at[i] = column + i < columns ? value.at[i] : blank;
    return value;
  }

  __device__ Lane operator*() const { return *this; }
  __device__ void operator++() { column += kWidth * members(); }
  __device__ bool operator!=(int end) const { return column < end; }
};

// The team meets before and after the loop, so that any thread may read what any other stored.
class Lanes {
 public:
  __device__ explicit Lanes(int columns) : columns_(columns) { meet(); }
  __device__ ~Lanes() { meet(); }
  __device__ Lane begin() const { return {kWidth * member(), columns_}; }
  __device__ int end() const { return columns_; }

 private:
  int columns_;
};

// The first member with each column takes the amounts of all that have it. Only the first `active` may have one.
WL_KERNEL void team_subtract(float* row, int column, float amount, int active) {
  int* const columns = shared_by_thread<int>() + thread_in_block() - member();
  float* const amounts = shared_by_thread<float>() + thread_in_block() - member();
  columns[member()] = column;
  amounts[member()] = amount;
  meet();
  bool is_first = column >= 0;
  for (int i = 0; is_first && i < member(); ++i) is_first = columns[i] != column;
  if (is_first) {
    const int end = active < members() ? active : members();
    float value = row[column];
    for (int i = member(); i < end; ++i) value -= columns[i] == column ? amounts[i] : 0;
    row[column] = value;
  }
  meet();
}

// A node's sequences often go on together.
WL_KERNEL void sort_keys(std::uint64_t* keys, int count) {
  meet();
  int descents = 0;
  for (int i = 1 + member(); i < count; i += members()) descents += keys[i] < keys[i - 1] ? 1 : 0;
  if (team_sum(descents) > 0) BitonicSort<Crew>::sort(keys, count);
}

// Each warp takes all the columns of its own share of the terms.
template <class Terms>
WL_KERNEL void add_weighted_rows(float* sum, const Matrix& rows, int width, int begin, int end, const Terms& term_at) {
  static_assert(kWidth > 1, "only wide teams are whole warps");
  const int warp = member() / warpSize, warps = members() / warpSize;
  meet();
  for (int first = 0; first < width; first += kWidth * warpSize) {
    const Lane at{first + kWidth * (member() % warpSize), width};
    V part = 0.0F;
#pragma unroll 4
    for (int i = begin + warp; i < end; i += warps) {
      const WeightedRow term = term_at(i);
      part = part + term.weight * at.load_if(term.weight != 0 && at.column < width, values_at(rows, term.row));
    }
    if constexpr (Crew::kIsBlock) {
      V* const parts = shared_by_thread<V>() + member();
      *parts = part;
      meet();
      for (int other = 1; warp == 0 && other < warps; ++other) part = part + parts[other * warpSize];
      meet();
    }
    if (warp == 0 && at.column < width) at.store(sum, at.load(sum) + part);
  }
  meet();
}
