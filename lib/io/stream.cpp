#include "io/stream.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "core/context.h"
#include "core/error.h"
#include "io/decompress.h"

namespace wordlaws {
namespace {

class FileSource : public Source {
 public:
  FileSource(const std::string& path, std::string name)
      : name_(std::move(name)),
        descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) throw system_failure(name_);
    if (path != "-") return;
    widen_pipe(descriptor_);
    if (isatty(descriptor_) != 0) note("reading the terminal; end with Ctrl-D, or see --help");
  }
  FileSource(const FileSource&) = delete;
  ~FileSource() override { close(descriptor_); }

  std::size_t read(char* out, std::size_t size) override {
    while (true) {
      const ssize_t count = ::read(descriptor_, out, size);
      if (count >= 0) return static_cast<std::size_t>(count);
      if (errno != EINTR) throw system_failure(name_);
    }
  }

 private:
  std::string name_;
  int descriptor_;
};

class MemorySource : public Source {
 public:
  explicit MemorySource(std::string bytes) : bytes_(std::move(bytes)) {}

  std::size_t read(char* out, std::size_t size) override {
    const std::size_t count = bytes_.copy(out, size, taken_);
    taken_ += count;
    return count;
  }

 private:
  std::string bytes_;
  std::size_t taken_ = 0;
};

}  // namespace

std::string_view Stream::peek(std::size_t size) {
  if (ahead_.size() - taken_ < size && !ended_) {
    ahead_.drop_front(std::exchange(taken_, 0));
    const std::size_t missing = size - ahead_.size();
    char* const out = ahead_.room(missing);
    ahead_.extend_to(out + fill(out, missing));
  }
  return ahead_.view().substr(taken_, size);
}

std::string_view Stream::peek_all() {
  std::size_t size = 1 << 16;
  while (peek(size).size() == size) size *= 2;
  return peek(size);
}

std::size_t Stream::read(char* out, std::size_t size) {
  const std::size_t buffered = ahead_.view().substr(taken_).copy(out, size);
  taken_ += buffered;
  return buffered + fill(out + buffered, size - buffered);
}

std::size_t Stream::fill(char* out, std::size_t size) {
  std::size_t done = 0;
  while (done < size && !ended_) {
    const std::size_t count = source_->read(out + done, size - done);
    ended_ = count == 0;
    done += count;
  }
  return done;
}

Stream open_stream(const std::string& path) {
  will_read(path);
  const std::string name = path == "-" ? "standard input" : path;
  return decompressed({name, std::make_unique<FileSource>(path, name)});
}

Stream memory_stream(std::string name, std::string bytes) {
  return {std::move(name), std::make_unique<MemorySource>(std::move(bytes))};
}

void widen_pipe(int descriptor) { fcntl(descriptor, F_SETPIPE_SZ, 1 << 20); }

}  // namespace wordlaws
