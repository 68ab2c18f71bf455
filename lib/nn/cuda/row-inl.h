// The GPU's row type: what kernels/all-inl.h asks of a back end. A row's team is a block of whole warps, and a vector
// is one float in each of its threads.

#define WL_INLINE __device__ __forceinline__

inline constexpr unsigned kWholeWarp = 0xFFFFFFFF;
inline constexpr int kMostWarps = 32;

WL_INLINE int member() { return static_cast<int>(threadIdx.x); }
WL_INLINE int members() { return static_cast<int>(blockDim.x); }

// Each warp's last thread posts a value, and all threads get the list.
template <class T>
WL_INLINE const T* post_by_warp(T value) {
  __shared__ T posted[kMostWarps];
  __syncthreads();  // the last list may still be being read
  if (member() % warpSize == warpSize - 1) posted[member() / warpSize] = value;
  __syncthreads();
  return posted;
}

template <class T, class Join>
WL_INLINE T join_team(T value, Join join) {
  for (int gap = warpSize / 2; gap > 0; gap /= 2) value = join(value, __shfl_xor_sync(kWholeWarp, value, gap));
  const T* const by_warp = post_by_warp(value);
  value = by_warp[0];
  for (int warp = 1; warp * warpSize < members(); ++warp) value = join(value, by_warp[warp]);
  return value;
}

template <class T>
WL_INLINE T team_sum(T value) {
  return join_team(value, [](T a, T b) { return a + b; });
}

WL_INLINE Tally team_tally(int value) {
  for (int gap = 1; gap < warpSize; gap *= 2) {
    const int before = __shfl_up_sync(kWholeWarp, value, gap);
    if (member() % warpSize >= gap) value += before;
  }
  const int* const by_warp = post_by_warp(value);
  Tally tally{value, 0};
  for (int warp = 0; warp * warpSize < members(); ++warp) {
    tally.through += warp < member() / warpSize ? by_warp[warp] : 0;
    tally.total += by_warp[warp];
  }
  return tally;
}

using V = float;

WL_INLINE V max(V a, V b) { return fmaxf(a, b); }
WL_INLINE V sqrt(V a) { return sqrtf(a); }
WL_INLINE V exp(V a) { return expf(a); }
WL_INLINE V where_positive(V test, V value) { return test > 0 ? value : 0; }
WL_INLINE float sum_of(V a) { return team_sum(a); }
WL_INLINE float max_of(V a) {
  return join_team(a, [](V x, V y) { return max(x, y); });
}

#include "nn/kernels/values-inl.h"

struct Lane {
  int column;

  WL_INLINE V load(const float* row) const { return row[column]; }
  WL_INLINE V load(Values row) const {
    if (!row.is_half) return load(reinterpret_cast<const float*>(row.address));
    return __uint_as_float(unsigned{reinterpret_cast<const std::uint16_t*>(row.address)[column]} << 16);
  }

  WL_INLINE void store(float* row, V value) const { row[column] = value; }
  WL_INLINE void store(Values row, V value) const {
    if (!row.is_half) return store(reinterpret_cast<float*>(row.address), value);
    // A GPU's NaN has all its fraction's bits set, and rounding would carry it over into -0.
    const unsigned rounded =
        __float_as_uint(value) + (value == value ? 0x8000 : 0);  // NOLINT(misc-redundant-expression)
    reinterpret_cast<std::uint16_t*>(row.address)[column] = static_cast<std::uint16_t>(rounded >> 16);
  }

  // A thread past the last column does not enter the loop.
  WL_INLINE static V keep(V value, float /*blank*/ = 0) { return value; }

  WL_INLINE Lane operator*() const { return *this; }
  WL_INLINE void operator++() { column += members(); }
  WL_INLINE bool operator!=(int columns) const { return column < columns; }
};

// The team meets before and after the loop, so that any thread may read what any other stored.
class Lanes {
 public:
  WL_INLINE explicit Lanes(int columns) : columns_(columns) { __syncthreads(); }
  WL_INLINE ~Lanes() { __syncthreads(); }
  WL_INLINE static Lane begin() { return {member()}; }
  WL_INLINE int end() const { return columns_; }

 private:
  int columns_;
};

// Batcher's bitonic network, in the form whose comparisons all point one way, so that the length may be any.
WL_INLINE void sort_keys(std::uint64_t* keys, int count) {
  for (int size = 2; size / 2 < count; size *= 2) {
    for (int gap = size / 2; gap > 0; gap /= 2) {
      for (const Lane at : Lanes(count)) {
        const int low = at.column, high = low ^ (gap == size / 2 ? size - 1 : gap);
        if (high <= low || high >= count) continue;
        const std::uint64_t first = keys[low], second = keys[high];
        if (second < first) keys[low] = second, keys[high] = first;
      }
    }
  }
}
