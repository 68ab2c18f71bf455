#pragma once

#include "io/stream.h"

namespace wordlaws {

// Knows gzip, bzip2, xz and zstd by their magic bytes; any other stream is returned as it is.
// Concatenated archives are read whole, and a truncated or damaged one throws when the fault is reached.
Stream decompressed(Stream stream);

}  // namespace wordlaws
