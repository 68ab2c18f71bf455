#include "io/zip.h"

#include <unistd.h>
#include <zip.h>

#include "io/lines.h"
#include "io/output.h"
#include "io/shared_library.h"

#define WL_ZIP(function) function_in<decltype(function)>(ZIP_SONAME, #function, "reading it needs " ZIP_SONAME)

namespace wordlaws {

ZipArchive::ZipArchive(Stream& stream) {
  const TemporaryFile file;
  for (std::string_view bytes; !(bytes = stream.peek(1 << 20)).empty(); stream.skip(bytes.size())) {
    file.append(bytes);
    allowance_ += 100 * bytes.size();
  }
  const int descriptor = dup(file.descriptor());
  archive_ = {WL_ZIP(zip_fdopen)(descriptor, 0, nullptr), WL_ZIP(zip_discard)};
  if (archive_) return;
  close(descriptor);
  throw Error("the ZIP archive is truncated or damaged");
}

std::optional<std::string> ZipArchive::find(const std::string& file_name) const {
  const zip_int64_t index = WL_ZIP(zip_name_locate)(archive_.get(), file_name.c_str(), ZIP_FL_NODIR);
  const char* const name =
      index < 0 ? nullptr : WL_ZIP(zip_get_name)(archive_.get(), static_cast<zip_uint64_t>(index), 0);
  return name != nullptr ? std::optional<std::string>(name) : std::nullopt;
}

std::string ZipArchive::entry(const std::string& name) {
  zip_stat_t facts;
  if (WL_ZIP(zip_stat)(archive_.get(), name.c_str(), 0, &facts) != 0)
    throw Error(in_quotes(name) + " is missing from the archive");
  if (facts.size > allowance_ || facts.size > std::max<std::uint64_t>(kLongestRecord, 2 * facts.comp_size))
    throw Error(in_quotes(name) + " unpacks to far more than any real file of this size does");
  allowance_ -= facts.size;
  std::string bytes(facts.size + 1, '\0');  // Reading past the end checks the CRC.
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(WL_ZIP(zip_fopen)(archive_.get(), name.c_str(), 0),
                                                                WL_ZIP(zip_fclose));
  const auto read = WL_ZIP(zip_fread);
  if (!file || read(file.get(), bytes.data(), bytes.size()) != static_cast<zip_int64_t>(facts.size) ||
      read(file.get(), &bytes.back(), 1) != 0) {
    throw Error(in_quotes(name) + " is damaged in the archive");
  }
  bytes.pop_back();
  return bytes;
}

}  // namespace wordlaws
