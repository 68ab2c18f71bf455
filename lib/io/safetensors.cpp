#include "io/safetensors.h"

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <numeric>

#include "core/error.h"
#include "io/json.h"
#include "io/lines.h"
#include "io/output.h"

namespace wordlaws {
namespace {

// The header begins with the checksum, which covers all that follows it.
constexpr std::string_view kOpening = R"({"__metadata__":{"checksum":")";
constexpr std::size_t kChecksumAt = 8 + kOpening.size(), kChecksumSize = 16;

std::string checksum_of(std::string_view file) {
  const std::string_view rest = file.substr(kChecksumAt + kChecksumSize);
  return fmt::format("{:016x}", XXH3_64bits(rest.data(), rest.size()));
}

}  // namespace

void TensorFile::write(const std::string& path) const {
  Json::Object notes{{"checksum", std::string(kChecksumSize, '0')}};
  notes.insert(notes.end(), metadata.begin(), metadata.end());
  Json::Object header{{"__metadata__", notes}};
  std::string data;
  // The wider types come first, so that every tensor is aligned.
  for (const bool wide : {true, false}) {
    for (const auto& [name, tensor] : tensors_) {
      if (tensor.type.ends_with("64") != wide) continue;
      header.emplace_back(name,
                          Json::Object{{"dtype", tensor.type},
                                       {"shape", Json::Array(tensor.shape.begin(), tensor.shape.end())},
                                       {"data_offsets", Json::Array{data.size(), data.size() + tensor.bytes.size()}}});
      data += tensor.bytes;
    }
  }
  std::string text = Json(header).dump();
  text.resize((text.size() + 7) / 8 * 8, ' ');
  const std::uint64_t size = text.size();
  std::string file = std::string(reinterpret_cast<const char*>(&size), sizeof size) + text + data;
  write_file(path, file.replace(kChecksumAt, kChecksumSize, checksum_of(file)));
}

TensorFile TensorFile::read(const std::string& path, Writer writer) {
  const std::string bytes = read_file(path);
  const std::string_view file = bytes;
  TensorFile result;
  result.path_ = path;
  try {
    if (file.size() < kChecksumAt + kChecksumSize ||
        !file.substr(8).starts_with(writer == Writer::kOurs ? kOpening : "{"))
      throw Error("it does not begin as ours do");
    if (writer == Writer::kOurs && file.substr(kChecksumAt, kChecksumSize) != checksum_of(file))
      throw Error("its checksum is wrong");
    std::uint64_t size = 0;
    file.copy(reinterpret_cast<char*>(&size), sizeof size);
    if (size > file.size() - 8) throw Error("its header is longer than the file");
    const std::string_view data = file.substr(8 + size);
    const Json header = Json::parse(file.substr(8, size));
    std::uint64_t end = 0;
    for (const auto& [name, entry] : header.object()) {
      if (name == "__metadata__") {
        for (const auto& [key, value] : entry.object()) result.metadata[key] = value.string();
        continue;
      }
      Stored& tensor = result.tensors_[name];
      tensor.type = entry["dtype"].string();
      for (const Json& extent : entry["shape"].array()) tensor.shape.push_back(extent.count());
      const std::uint64_t begin = entry["data_offsets"].array().at(0).count();
      const std::uint64_t own_end = entry["data_offsets"].array().at(1).count();
      if (begin > own_end || own_end > data.size()) throw Error("a tensor lies outside it");
      tensor.bytes = data.substr(begin, own_end - begin);
      end = std::max(end, own_end);
    }
    if (end != data.size()) throw Error("its tensors do not fill it");
  } catch (const std::runtime_error& error) {
    throw Error(fmt::format("{}: damaged checkpoint: {}; restore it from a copy, or train again in another directory",
                            path, error.what()));
  }
  return result;
}

const TensorFile::Shape& TensorFile::shape(const std::string& name) const {
  const auto found = tensors_.find(name);
  if (found == tensors_.end()) throw Error(fmt::format("{}: there is no tensor {}", path_, name));
  return found->second.shape;
}

const std::string& TensorFile::bytes_of(const std::string& name, std::string_view type, const Shape& expected,
                                        std::size_t element_size) const {
  const bool has_shape = shape(name) == expected;
  const Stored& tensor = tensors_.at(name);
  if (!has_shape || tensor.type != type ||
      tensor.bytes.size() != std::accumulate(expected.begin(), expected.end(), element_size, std::multiplies<>())) {
    throw Error(fmt::format("{}: the tensor {} does not fit the settings", path_, name));
  }
  return tensor.bytes;
}

}  // namespace wordlaws
