// Chinese or Japanese that was broken into lines at a fixed width.
#pragma once

#include "io/stream.h"

namespace wordlaws {

// Joins such lines.
Stream unwrapped(Stream stream);

// Returns whether so many of the first 64 KiB's lines end in mid-run, at so even a width, that nothing but wrapping
// explains it.
bool is_plainly_wrapped(Stream& stream);

}  // namespace wordlaws
