// Any dump as languages, with EOS and the weights settled.
#pragma once

#include "language/dumps/dump.h"

namespace wordlaws {

struct DumpOptions {
  std::optional<std::optional<int>> eos;  // It is the user's choice, which may be none.
  Weighting weighting = Weighting::kAuto;
  bool is_counts = false;    // The user says that it is a frequency list.
  std::uint64_t dump = 0;    // It counts from 1, and 0 is the last.
  std::optional<Part> part;  // Without it all meanings are read, and compositionality is of the training ones.
  std::string accuracy;      // It names a .npy file with 1 or 0 for each message.
};

struct Dump {
  Language language;  // Its weights sum to 1.
  std::string format, weighting;
  std::uint64_t number;  // It is its place in a log, or its step in a run.
};

// Reads all the dumps of a file, and notes what it took the file for.
std::vector<Dump> read_file_dumps(const std::string& path, const DumpOptions& options);
// Does the same for a file that has been read.
std::vector<Dump> settle_dumps(RawDump raw, const std::string& name, const DumpOptions& options);

}  // namespace wordlaws
