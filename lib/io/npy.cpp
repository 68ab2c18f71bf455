#include "io/npy.h"

#include <cmath>

#include "core/error.h"
#include "core/parse.h"

namespace wordlaws {

NpyFile::NpyFile(std::string_view bytes) {
  if (!bytes.starts_with("\x93NUMPY") || bytes.size() < 12) throw Error("not a whole .npy file");
  const std::size_t width = bytes[6] == 1 ? 2 : 4;
  std::size_t size = 0;
  bytes.copy(reinterpret_cast<char*>(&size), width, 8);
  if (size > bytes.size() - 8 - width) throw Error("the .npy header is truncated");
  header_ = bytes.substr(8 + width, size);
  data_ = bytes.substr(8 + width + size);
  // The first character is the byte order.
  type_ = field("'descr': '", '\'');
  if (!type_.empty() && !type_.starts_with('>')) type_.remove_prefix(1);
}

std::string_view NpyFile::field(std::string_view opening, char closing) const {
  const std::size_t at = header_.find(opening);
  if (at == std::string_view::npos) throw Error("the .npy header is not that of a plain array");
  const std::string_view rest = header_.substr(at + opening.size());
  return rest.substr(0, rest.find(closing));
}

std::vector<std::size_t> NpyFile::shape() const {
  std::vector<std::size_t> extents;
  for (const std::string_view text : split(field("'shape': (", ')'), ',')) {
    if (trimmed(text).empty()) continue;
    const double extent = to_real(trimmed(text)).value_or(-1);
    if (!(extent >= 0 && extent < 0x1p53 && extent == std::floor(extent)))
      throw Error("the .npy header has the extent " + in_quotes(trimmed(text)));
    extents.push_back(static_cast<std::size_t>(extent));
  }
  return extents;
}

Array NpyFile::array() const { return dense_array(data_, type_, shape(), is_in_fortran_order()); }

}  // namespace wordlaws
