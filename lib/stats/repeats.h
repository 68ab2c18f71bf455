// The repeats of a sequence, from its suffix array.
#pragma once

#include <cstdint>
#include <span>

#include "core/buffer.h"

namespace wordlaws {

inline constexpr std::size_t kLongestIndexed = (std::size_t{1} << 31) - 2;

// Returns, for each place, the length of the longest run from it that also starts at an earlier place. The symbols are
// below `alphabet`. It takes linear time, and 12 bytes a symbol.
Buffer<std::int32_t> longest_previous_runs(std::span<const std::uint32_t> text, std::size_t alphabet);

}  // namespace wordlaws
