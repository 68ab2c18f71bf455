#pragma once

#include <charconv>
#include <cstdint>
#include <cstring>

namespace wordlaws {

inline constexpr std::size_t kLongestCount = 20;

// Writes `value` in decimal and returns the end; it may touch kLongestCount bytes.
// Word numbers vary in length at random, so eight digits are made at once, with no branch on the length.
inline char* write_count(char* out, std::uint64_t value) {
  if (value >= 100'000'000) return std::to_chars(out, out + kLongestCount, value).ptr;
  // Each step divides every lane by multiplying, and puts the remainder in the lane's upper half.
  const std::uint64_t fours = value / 10'000 | (value % 10'000) << 32;
  const std::uint64_t hundreds = (fours * 10'486 >> 20) & 0x7F'0000'007F;
  const std::uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
  const std::uint64_t tens = (twos * 103 >> 10) & 0x000F'000F'000F'000F;
  const std::uint64_t digits = tens | (twos - 10 * tens) << 8;
  const int zeros = __builtin_ctzll(digits | std::uint64_t{1} << 56) / 8;
  const std::uint64_t text = (digits | 0x3030'3030'3030'3030) >> 8 * zeros;
  std::memcpy(out, &text, sizeof text);
  return out + 8 - zeros;
}

}  // namespace wordlaws
