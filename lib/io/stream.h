// Bytes from a file, or from a filter over another stream.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/buffer.h"
#include "core/error.h"

namespace wordlaws {

class Source {
 public:
  virtual ~Source() = default;
  // Reads at least one byte and at most `size`; 0 means the end.
  virtual std::size_t read(char* out, std::size_t size) = 0;
};

// This is a Source with a name for messages, and lookahead. It hides how the bytes arrive, so that nothing downstream
// behaves differently on a pipe.
class Stream {
 public:
  Stream(std::string name, std::unique_ptr<Source> source) : name_(std::move(name)), source_(std::move(source)) {}

  const std::string& name() const { return name_; }
  // Returns the next `size` bytes, or fewer at the end. The view lasts until the next call of peek.
  std::string_view peek(std::size_t size);
  // Returns all that is left, in the same way.
  std::string_view peek_all();
  // Passes over bytes that peek has shown.
  void skip(std::size_t size) { taken_ += size; }
  // Reads `size` bytes, or fewer at the end.
  std::size_t read(char* out, std::size_t size);

 private:
  std::size_t fill(char* out, std::size_t size);

  std::string name_;
  std::unique_ptr<Source> source_;
  Bytes ahead_;
  std::size_t taken_ = 0;  // So many bytes of ahead_ have been taken.
  bool ended_ = false;
};

// Puts `stream` behind a Source that is made from it and `arguments`.
template <class Kind, class... Arguments>
Stream filtered(Stream stream, Arguments&&... arguments) {
  std::string name = stream.name();
  return {std::move(name), std::make_unique<Kind>(std::move(stream), std::forward<Arguments>(arguments)...)};
}

// Returns what `work` does. An Error of its own that does not begin with the stream's name is given that.
template <class Work>
auto with_file_name(const Stream& stream, const Work& work) {
  try {
    return work();
  } catch (const UsageError&) {
    throw;
  } catch (const Error& error) {
    if (std::string_view(error.what()).starts_with(stream.name() + ":")) throw;
    throw Error(stream.name() + ": " + error.what());
  }
}

// Returns the file's bytes, decompressed if they are gzip, bzip2, xz or zstd. `-` is standard input.
Stream open_stream(const std::string& path);

Stream memory_stream(std::string name, std::string bytes);

// A larger pipe lets the two ends of a shell pipeline run without taking turns. Does nothing to other files.
void widen_pipe(int descriptor);

}  // namespace wordlaws
