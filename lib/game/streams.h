// The streams of a batch's random numbers. Their values are part of what a seed means: never renumber them.
#pragma once

#include <cstdint>

namespace wordlaws {

inline constexpr std::uint64_t kMeaningStream = 0, kSymbolStream = 1, kNoiseStream = 2, kReceiverStream = 3,
                               kCandidateStream = 4;

}  // namespace wordlaws
