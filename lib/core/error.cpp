#include "core/error.h"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

namespace wordlaws {

Error system_failure(std::string_view what) {
  const int code = errno;
  return Error{fmt::format("{}: {}", what, std::generic_category().message(code))};
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  std::string out = "'";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (out.size() > kLongest && (byte & 0xC0) != 0x80) return out + "...'";
    out += byte < 0x20 || byte == 0x7F ? fmt::format("\\x{:02x}", byte) : std::string(1, c);
  }
  return out + "'";
}

}  // namespace wordlaws
