// The languages of a path, which may be a dump or a run directory.
#pragma once

#include "language/dumps/reading.h"

namespace wordlaws {

// It takes the one that the options name.
Dump read_dump(const std::string& path, const DumpOptions& options);
std::vector<Dump> read_every_dump(const std::string& path, const DumpOptions& options);

}  // namespace wordlaws
