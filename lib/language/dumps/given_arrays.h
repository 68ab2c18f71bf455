// A language that another program holds in memory.
#pragma once

#include "io/array.h"
#include "language/dumps/dump.h"

namespace wordlaws {

// `messages` are as one of EGG's interactions has them. `meanings` is empty, or has a row for each: values, real
// numbers, or one-hot blocks.
RawDump dump_of_arrays(Array messages, const Array& meanings);

}  // namespace wordlaws
