#include "io/lines.h"

#include <fmt/format.h>

#include "core/parse.h"
#include "io/encoding.h"

namespace wordlaws {
namespace {

std::size_t line_end_in(std::string_view text) {
  // The search goes in strides, since a file of carriage returns never has a line feed to stop it.
  constexpr std::size_t kStride = 512;
  for (std::size_t at = 0; at < text.size(); at += kStride) {
    const std::string_view part = text.substr(at, kStride);
    const std::size_t feed = part.find('\n'), end = std::min(feed, part.substr(0, feed).find('\r'));
    if (end != std::string_view::npos) return at + end;
  }
  return text.size();
}

std::size_t with_line_end(std::string_view text, std::size_t end) {
  return std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
}

}  // namespace

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, line_end_in(text));
  text.remove_prefix(with_line_end(text, line.size()));
  return line;
}

std::vector<std::string_view> first_lines(std::string_view head, std::size_t most) {
  const bool is_cut = head.size() >= kHeadSize;
  std::vector<std::string_view> lines;
  while (!head.empty() && lines.size() < most) {
    const std::string_view line = take_line(head);
    if (line.end() == head.end() && is_cut && !lines.empty()) break;
    if (!trimmed(line).empty()) lines.push_back(line);
  }
  return lines;
}

std::size_t count_line_ends(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < text.size(); ++i)
    count += text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n") ? 1 : 0;
  return count;
}

std::optional<std::string_view> LineReader::next() {
  std::size_t end = line_end_in(window_);
  // One more byte must be in sight, since it may be the LF of a CRLF.
  for (std::size_t size = std::size_t{1} << 16; end + 1 >= window_.size(); size *= 2) {
    if (size > longest_) throw fault(fmt::format("a line is over {} MiB", longest_ >> 20), number_ + 1);
    window_ = stream_.peek(size);
    end = line_end_in(window_);
    if (window_.size() < size) break;
  }
  if (window_.empty()) return std::nullopt;
  const std::string_view line = window_.substr(0, end);
  const std::size_t taken = with_line_end(window_, end);
  window_.remove_prefix(taken);
  stream_.skip(taken);
  ++number_;
  if (valid_utf8_prefix(line) < line.size()) throw fault(not_valid_in("UTF-8"));
  return line.starts_with("\uFEFF") ? line.substr(3) : line;
}

Error LineReader::fault(std::string_view message, std::uint64_t line) const {
  return Error{
      fmt::format("{}:{}: {}", stream_.name(), line > 0 ? line : std::max<std::uint64_t>(1, number_), message)};
}

std::string read_file(const std::string& path) { return std::string(open_stream(path).peek_all()); }

}  // namespace wordlaws
