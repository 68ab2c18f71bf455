// Counter-based random numbers (Philox4x64-10; Salmon et al. 2011). A draw is a function of the seed, its purpose and
// its coordinates, so it does not depend on the order in which threads ask, or on the standard library.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "core/anywhere.h"

namespace wordlaws {

// The values are part of what a seed means: never renumber them.
enum class Purpose : std::uint64_t {
  kTest = 0,
  kProcess = 1,
  kSplit = 2,
  kWeights = 3,
  kTraining = 4,
  kEvaluation = 5,
  kSample = 6,
  kSpeech = 7,
  kPermutation = 8,
  kMonkey = 9,
  kBootstrap = 10,
  kShuffle = 11,
  kRedrawing = 12,
  kHalving = 13,
  kReassignment = 14,
  kPairing = 15,
  kNewAgent = 16,
  kListener = 17,
};

class Random {
 public:
  Random(std::uint64_t seed, Purpose purpose) : seed_(seed), purpose_(static_cast<std::uint64_t>(purpose)) {}

  WL_ANYWHERE std::array<std::uint64_t, 4> at(std::uint64_t i, std::uint64_t j = 0, std::uint64_t k = 0,
                                              std::uint64_t l = 0) const {
    constexpr std::uint64_t kFirstFactor = 0xD2E7470EE14C6C93, kSecondFactor = 0xCA5A826395121157;
    constexpr std::uint64_t kFirstKeyStep = 0x9E3779B97F4A7C15, kSecondKeyStep = 0xBB67AE8584CAA73B;
    for (std::uint64_t round = 0; round < 10; ++round) {
      const __uint128_t first = static_cast<__uint128_t>(kFirstFactor) * i,
                        second = static_cast<__uint128_t>(kSecondFactor) * k;
      i = static_cast<std::uint64_t>(second >> 64) ^ j ^ (seed_ + round * kFirstKeyStep);
      j = static_cast<std::uint64_t>(second);
      k = static_cast<std::uint64_t>(first >> 64) ^ l ^ (purpose_ + round * kSecondKeyStep);
      l = static_cast<std::uint64_t>(first);
    }
    return {i, j, k, l};
  }

 private:
  std::uint64_t seed_, purpose_;  // They are the key.
};

// Gives the bits of one stream in turn, as a standard engine does.
class RandomStream {
 public:
  using result_type = std::uint64_t;
  RandomStream(const Random& random, std::uint64_t stream) : random_(random), stream_(stream) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return ~result_type{0}; }
  result_type operator()() {
    if (drawn_ % 4 == 0) bits_ = random_.at(drawn_ / 4, stream_);
    return bits_[drawn_++ % 4];
  }

 private:
  Random random_;
  std::uint64_t stream_, drawn_ = 0;
  std::array<std::uint64_t, 4> bits_{};
};

// The result is uniform on [0, 1).
WL_ANYWHERE inline double unit_interval(std::uint64_t bits) { return static_cast<double>(bits >> 11) * 0x1p-53; }

// The result is standard normal, by Box and Muller's method.
inline double standard_normal(const std::array<std::uint64_t, 4>& bits) {
  return std::sqrt(-2 * std::log(1 - unit_interval(bits[0]))) * std::cos(2 * std::numbers::pi * unit_interval(bits[1]));
}

// The result is uniform on [0, bound), with a bias below bound / 2^64.
WL_ANYWHERE inline std::uint64_t below(std::uint64_t bits, std::uint64_t bound) {
  return static_cast<std::uint64_t>((static_cast<__uint128_t>(bits) * bound) >> 64);
}

}  // namespace wordlaws
