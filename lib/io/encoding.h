// From bytes to UTF-8, through ICU's converters.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/stream.h"

struct UConverter;

namespace wordlaws {

bool is_known_encoding(const std::string& name);

// Returns the length of the longest prefix that is well-formed UTF-8.
std::size_t valid_utf8_prefix(std::string_view text);

// Makes text fit to show: control characters and bytes that are not UTF-8 become U+FFFD.
std::string printable(std::string_view text);

// Returns the fault and the remedy, to follow a file name and line number.
std::string not_valid_in(std::string_view encoding);

class TextDecoder {
 public:
  // `file` and `line`, the number of the first line that it will be given, are for messages.
  TextDecoder(std::string encoding, std::string file, std::uint64_t line = 1);
  TextDecoder(const TextDecoder&) = delete;

  // Appends `bytes` to `out` as UTF-8. A character may be divided between calls, unless `last`.
  void decode(std::string_view bytes, bool last, Bytes& out);

 private:
  using Converter = std::unique_ptr<UConverter, void (*)(UConverter*)>;
  static Converter open(const std::string& encoding);

  std::string encoding_, file_;
  std::uint64_t line_;
  Converter from_, to_;
  Buffer<char16_t> pivot_{1024};
  char16_t *pivot_read_ = pivot_.data(), *pivot_written_ = pivot_.data();
};

// It decodes text that states its encoding. A file that was saved again as UTF-8 still states its old one, so the first
// bytes beyond ASCII tell whether that applies.
class StatedDecoder {
 public:
  // The label is as the text has it, such as "ISO Latin-1". If it is empty or unknown, the text is passed on as it is.
  StatedDecoder(const std::string& label, std::string file, std::uint64_t line = 1);

  // Appends the first `size` bytes of the window, whose rest is only looked at.
  void decode(std::string_view window, std::size_t size, bool last, Bytes& out);

 private:
  std::string stated_, file_;  // The first is kept until the bytes have shown whether it applies.
  std::uint64_t line_;
  std::optional<TextDecoder> decoder_;
};

struct TextStream {
  Stream stream;
  bool encoding_known = false;  // The user named it, or the stream is being decoded.
};

// Opens a file in the encoding of its byte-order mark, or else `encoding`, or else UTF-8, and drops the mark. UTF-8 is
// passed on unchecked, since its readers check it on the way.
TextStream open_text(const std::string& path, const std::string& encoding);
TextStream as_text(Stream stream, const std::string& encoding);

// Returns UTF-8 that has been checked. Unless the text's encoding is known, it is read as a StatedDecoder reads it.
Stream checked_text(TextStream text, const std::string& label);

// It is for a format that has an encoding of its own, from which it decodes if the text does not begin as UTF-8.
Stream decoded_unless_utf8(TextStream text, const std::string& encoding);

}  // namespace wordlaws
