// Byte classes as bit masks, 64 bytes at a time. Included once for each Highway target.
#if defined(WORDLAWS_CORE_BITS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WORDLAWS_CORE_BITS_INL_H
#undef WORDLAWS_CORE_BITS_INL_H
#else
#define WORDLAWS_CORE_BITS_INL_H
#endif

#include <hwy/highway.h>

#include <cstdint>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace wordlaws::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using ByteTag = hn::CappedTag<std::uint8_t, 64>;
using ByteVector = hn::Vec<ByteTag>;

// Bit i says whether bytes[i] passes `test`, which maps a ByteVector to a mask.
template <class Test>
HWY_INLINE std::uint64_t mask_of(const void* bytes, const Test& test) {
  const ByteTag d;
  std::uint64_t mask = 0;
  for (std::size_t i = 0; i < 64; i += hn::Lanes(d)) {
    std::uint64_t part = 0;
    hn::StoreMaskBits(d, test(hn::LoadU(d, static_cast<const std::uint8_t*>(bytes) + i)),
                      reinterpret_cast<std::uint8_t*>(&part));
    mask |= part << i;
  }
  return mask;
}

// Returns the bits of a 64-byte step that lie within the `left` bytes that remain.
HWY_INLINE std::uint64_t first_bits(std::size_t left) { return left >= 64 ? ~0ULL : (1ULL << left) - 1; }

// Appends base + i for each set bit i. It writes in rounds, which spares a mispredicted branch, and so may write up
// to 15 elements past the end that it returns.
HWY_INLINE std::uint32_t* append_positions(std::uint32_t* out, std::uint64_t mask, std::size_t base) {
  std::uint32_t* const end = out + __builtin_popcountll(mask);
#if HWY_TARGET == HWY_AVX3
  const hn::ScalableTag<std::uint32_t> d;
  for (int i = 0; i < 64; i += 16) {
    const auto part = hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&mask) + i / 8);
    const auto positions = hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<std::uint32_t>(base + i)));
    hn::StoreU(hn::Compress(positions, part), d, out);
    out += hn::CountTrue(d, part);
  }
#else
  for (; out < end; out += 8) {
    for (int i = 0; i < 8; ++i, mask &= mask - 1) {
      out[i] = static_cast<std::uint32_t>(base) + static_cast<std::uint32_t>(__builtin_ctzll(mask | 1ULL << 63));
    }
  }
#endif
  return end;
}

}  // namespace wordlaws::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
