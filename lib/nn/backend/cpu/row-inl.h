// The processor's row type: what kernels/all-inl.h asks of a back end, on Highway vectors.
// It is included inside each Highway target's namespace.

#undef WL_KERNEL
#define WL_KERNEL HWY_INLINE
#undef WL_LAMBDA
#define WL_LAMBDA HWY_ATTR

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::ScalableTag<float>;
using BitsTag = hn::RebindToUnsigned<FloatTag>;
using HalfTag = hn::Rebind<std::uint16_t, FloatTag>;
constexpr Layout kLayout = kCpuLayout;
constexpr int kWidth = HWY_LANES(float);

struct V {
  // NOLINTBEGIN(google-explicit-constructor): formulas mix vectors and numbers
  HWY_INLINE V(hn::Vec<FloatTag> vector) : raw(vector) {}
  HWY_INLINE V(float value) : raw(hn::Set(FloatTag(), value)) {}
  // NOLINTEND(google-explicit-constructor)
  hn::Vec<FloatTag> raw;
};

HWY_INLINE V operator+(V a, V b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE V operator-(V a, V b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE V operator*(V a, V b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE V operator/(V a, V b) { return hn::Div(a.raw, b.raw); }
HWY_INLINE V operator-(V a) { return hn::Neg(a.raw); }
HWY_INLINE V max(V a, V b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE V sqrt(V a) { return hn::Sqrt(a.raw); }
HWY_INLINE V where_positive(V test, V value) {
  return hn::IfThenElseZero(hn::Gt(test.raw, hn::Zero(FloatTag())), value.raw);
}
HWY_INLINE float sum_of(V a) { return hn::GetLane(hn::SumOfLanes(FloatTag(), a.raw)); }
HWY_INLINE float max_of(V a) { return hn::GetLane(hn::MaxOfLanes(FloatTag(), a.raw)); }

// Returns e^x = 2^n 2^f with n whole and |f| ≤ 1/2, to about 3e-7. It saturates at e^±80, and takes half the steps of
// Highway's Exp, which is invalid above 104.
HWY_INLINE V exp(V x) {
  constexpr float kRounder = 0x1.8p23F + 127;  // Adding it leaves n, biased as an exponent is, in the lowest bits.
  const V power = V(hn::Min(hn::Max(x.raw, V(-80.0F).raw), V(80.0F).raw)) * std::numbers::log2e_v<float>;
  const V biased = power + kRounder, f = power - (biased - kRounder);
  const V series =
      1.0F + f * (0.69314718F +
                  f * (0.24022651F + f * (0.05550327F + f * (0.00961805F + f * (0.00134004F + f * 0.00015461F)))));
  return series * hn::BitCast(FloatTag(), hn::ShiftLeft<23>(hn::BitCast(BitsTag(), biased.raw)));
}

// A team is one thread.
constexpr int member() { return 0; }
constexpr int members() { return 1; }
template <class T>
HWY_INLINE T team_sum(T value) {
  return value;
}
HWY_INLINE void meet() {}
HWY_INLINE int team_min(int value) { return value; }
HWY_INLINE Tally team_tally(int value) { return {value, value}; }
HWY_INLINE void team_subtract(float* row, int column, float amount, int /*active*/) {
  if (column >= 0) row[column] -= amount;
}

HWY_INLINE Values values_at(const Matrix& matrix, int row) { return Values::of(matrix, row); }

// Loads run past the last column, into the next row or the slack, and those lanes are never used. Stores never do.
struct Lane {
  int column, left;

  HWY_INLINE V load(const float* row) const { return load_lanes(FloatTag(), row + column); }
  HWY_INLINE V load(Values row) const {
    if (!row.is_half) return load(reinterpret_cast<const float*>(row.address));
    const auto halves = load_lanes(HalfTag(), reinterpret_cast<const std::uint16_t*>(row.address) + column);
    return hn::BitCast(FloatTag(), hn::ShiftLeft<16>(hn::PromoteTo(BitsTag(), halves)));
  }
  template <class From>
  HWY_INLINE V load_if(bool wanted, From row) const {
    return wanted ? load(row) : V(0.0F);
  }

  HWY_INLINE void store(float* row, V value) const { store_lanes(FloatTag(), value.raw, row + column); }
  HWY_INLINE void store(Values row, V value) const {
    if (!row.is_half) return store(reinterpret_cast<float*>(row.address), value);
    // This rounds to the nearest bf16, where Highway's DemoteTo would truncate.
    const auto rounded = hn::Add(hn::BitCast(BitsTag(), value.raw), hn::Set(BitsTag(), 0x8000));
    store_lanes(HalfTag(), hn::TruncateTo(HalfTag(), hn::ShiftRight<16>(rounded)),
                reinterpret_cast<std::uint16_t*>(row.address) + column);
  }

  HWY_INLINE V keep(V value, float blank = 0) const {
    return left >= kWidth
               ? value
               : V(hn::IfThenElse(hn::FirstN(FloatTag(), static_cast<std::size_t>(left)), value.raw, V(blank).raw));
  }

  template <class Tag>
  HWY_INLINE hn::Vec<Tag> load_lanes(Tag tag, const hn::TFromD<Tag>* from) const {
#if HWY_IS_TSAN
    // ThreadSanitizer would take the unused lanes for a race with the next row's thread.
    std::array<hn::TFromD<Tag>, kWidth> lanes{};
    std::copy_n(from, std::min(left, kWidth), lanes.data());
    return hn::LoadU(tag, lanes.data());
#else
    return hn::LoadU(tag, from);
#endif
  }

  template <class Tag>
  HWY_INLINE void store_lanes(Tag tag, hn::Vec<Tag> vector, hn::TFromD<Tag>* to) const {
    if (HWY_LIKELY(left >= kWidth)) return hn::StoreU(vector, tag, to);
#if HWY_TARGET == HWY_AVX3
    hn::BlendedStore(vector, hn::FirstN(tag, static_cast<std::size_t>(left)), tag, to);
#else
    // Without masked stores BlendedStore rewrites its neighbours, which another thread may own.
    std::array<hn::TFromD<Tag>, kWidth> lanes;
    hn::StoreU(vector, tag, lanes.data());
    for (int i = 0; i < left; ++i) to[i] = lanes[static_cast<std::size_t>(i)];
#endif
  }

  HWY_INLINE Lane operator*() const { return *this; }
  HWY_INLINE void operator++() {
    column += kWidth;
    left -= kWidth;
  }
  HWY_INLINE bool operator!=(std::default_sentinel_t /*end*/) const { return left > 0; }
};

class Lanes {
 public:
  HWY_INLINE explicit Lanes(int columns) : columns_(columns) {}
  HWY_INLINE Lane begin() const { return {0, columns_}; }
  HWY_INLINE static std::default_sentinel_t end() { return {}; }

 private:
  int columns_;
};

template <class Terms>
HWY_INLINE void add_weighted_rows(float* sum, const Matrix& rows, int width, int begin, int end, const Terms& term_at) {
  for (int i = begin; i < end; ++i) {
    const WeightedRow term = term_at(i);
    if (term.weight == 0) continue;
    const Values from = values_at(rows, term.row);
    for (const Lane at : Lanes(width)) at.store(sum, at.load(sum) + term.weight * at.load(from));
  }
}

// A node's sequences often go on together.
HWY_INLINE void sort_keys(std::uint64_t* keys, int count) {
  if (!std::is_sorted(keys, keys + count)) boost::sort::pdqsort_branchless(keys, keys + count);
}
