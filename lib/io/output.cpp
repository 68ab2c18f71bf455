#include "io/output.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "core/error.h"

namespace wordlaws {
namespace {

namespace fs = std::filesystem;

// The last link may lead to a file that is not there yet.
std::string end_of_links(fs::path path) {
  constexpr int kMostLinks = 40;
  for (int i = 0; i < kMostLinks && fs::is_symlink(path); ++i) path = path.parent_path() / fs::read_symlink(path);
  return path;
}

bool is_special(const std::string& path) {
  std::error_code ignored;  // Opening it will say what is wrong.
  return fs::is_other(path, ignored);
}

}  // namespace

void write_all(int descriptor, std::string_view bytes, std::string_view name) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EPIPE) {
      throw ClosedPipe();
    } else if (errno != EINTR) {
      throw system_failure(fmt::format("cannot write {}", name));
    }
  }
}

AtomicFile::AtomicFile(std::string path)
    : path_(end_of_links(std::move(path))),
      temporary_(fmt::format("{}.{}.tmp", path_, getpid())),
      descriptor_(open(temporary_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666)) {
  if (descriptor_ < 0) throw system_failure("cannot write " + path_);
}

AtomicFile::~AtomicFile() {
  close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::commit() {
  if (fsync(descriptor_) != 0 || std::rename(temporary_.c_str(), path_.c_str()) != 0) {
    throw system_failure("cannot write " + path_);
  }
  temporary_.clear();
}

void write_file(const std::string& path, std::string_view bytes) {
  if (is_special(path)) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "we"), std::fclose);
    if (!file) throw system_failure("cannot write " + path);
    return write_all(fileno(file.get()), bytes, path);
  }
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

void check_writable(const std::string& path) {
  if (!is_special(path)) AtomicFile{path};
}

TemporaryFile::TemporaryFile() {
  const char* const chosen = std::getenv("TMPDIR");
  const fs::path folder = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  std::string path = folder / "wordlaws-XXXXXX";
  name_ = "a temporary file in " + folder.string() + " (TMPDIR names another folder)";
  descriptor_ = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor_ < 0) throw system_failure("cannot make " + name_);
  unlink(path.c_str());
}

void TemporaryFile::read(std::uint64_t offset, std::span<char> bytes) const {
  // A regular file gives fewer bytes than were asked only at its end.
  if (pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset)) != std::ssize(bytes))
    throw system_failure("cannot read " + name_);
}

TemporaryFile::~TemporaryFile() { close(descriptor_); }

}  // namespace wordlaws
