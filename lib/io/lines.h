// Lines, for readers that go through a file in order.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "io/stream.h"

namespace wordlaws {

// A file is judged by so many of its first bytes.
inline constexpr std::size_t kHeadSize = std::size_t{64} << 10;
// This is the limit on a record: a row of a table, or a value of JSON.
inline constexpr std::size_t kLongestRecord = std::size_t{256} << 20;

// Returns up to `most` lines of a file's head that are not blank. A line that the head cuts short counts only if it is
// the first.
std::vector<std::string_view> first_lines(std::string_view head, std::size_t most);
// Takes a line and its LF, CRLF or CR from the front of the text, and returns the line.
std::string_view take_line(std::string_view& text);
// Counts LF, CRLF and CR.
std::size_t count_line_ends(std::string_view text);

class LineReader {
 public:
  explicit LineReader(Stream& stream, std::size_t longest = std::size_t{1} << 30)
      : stream_(stream), longest_(longest) {}

  // Returns the next line without its LF, CRLF or CR; the view lasts until the next call. Checks that it is UTF-8, and
  // drops the byte-order mark that a joined file may begin with.
  std::optional<std::string_view> next();
  std::uint64_t number() const { return number_; }
  // Returns an error of the form "FILE:LINE: message", by default for the last line read.
  Error fault(std::string_view message, std::uint64_t line = 0) const;

 private:
  Stream& stream_;
  std::size_t longest_;
  std::string_view window_;
  std::uint64_t number_ = 0;
};

inline void write_line(std::string_view token, Bytes& out) {
  char* const end = std::copy(token.begin(), token.end(), out.room(token.size() + 1));
  *end = '\n';
  out.extend_to(end + 1);
}

// It is for small files of our own.
std::string read_file(const std::string& path);

}  // namespace wordlaws
