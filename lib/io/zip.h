// ZIP archives, through libzip.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "io/stream.h"

struct zip;

namespace wordlaws {

// Its errors do not name the file.
class ZipArchive {
 public:
  // It reads the stream to its end, into a temporary file, since an archive's index is at its end.
  explicit ZipArchive(Stream& stream);

  // Returns the full name of an entry that has this one in any folder.
  std::optional<std::string> find(const std::string& file_name) const;
  // All that is unpacked may be up to 64 MiB, and 100 times the archive's size beyond that.
  std::string entry(const std::string& name);

 private:
  std::uint64_t allowance_ = std::uint64_t{64} << 20;
  std::unique_ptr<zip, void (*)(zip*)> archive_{nullptr, nullptr};
};

}  // namespace wordlaws
