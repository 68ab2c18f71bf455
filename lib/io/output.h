// Writing that fails loudly: files appear whole or not at all.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace wordlaws {

// Takes the pieces of some output, in order.
using Sink = std::function<void(std::string_view bytes)>;

// It is unbuffered. It throws ClosedPipe if the reader has gone, and Error on any other failure.
void write_all(int descriptor, std::string_view bytes, std::string_view name);

// This is a file that takes the place of `path` on commit(), and is removed without it.
class AtomicFile {
 public:
  explicit AtomicFile(std::string path);
  AtomicFile(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes) const { write_all(descriptor_, bytes, path_); }
  void commit();

 private:
  std::string path_, temporary_;
  int descriptor_;
};

// A regular file is replaced atomically, at the end of any links. A FIFO or a device is written to as it is.
void write_file(const std::string& path, std::string_view bytes);
// Throws now what write_file would throw for lack of a folder or of permission.
void check_writable(const std::string& path);

// It has no name, lies in $TMPDIR, and is gone with this object.
class TemporaryFile {
 public:
  TemporaryFile();
  TemporaryFile(const TemporaryFile&) = delete;
  ~TemporaryFile();

  void append(std::string_view bytes) const { write_all(descriptor_, bytes, name_); }
  // Fills `bytes` from this place. Several threads may read at once.
  void read(std::uint64_t offset, std::span<char> bytes) const;
  int descriptor() const { return descriptor_; }

 private:
  std::string name_;
  int descriptor_;
};

}  // namespace wordlaws
