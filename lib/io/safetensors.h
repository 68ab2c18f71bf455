// The safetensors format: the size of a JSON header, the header, and the tensors' bytes.
// A checksum among the metadata covers the whole file.
#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <string>
#include <vector>

namespace wordlaws {

class TensorFile {
 public:
  using Shape = std::vector<std::uint64_t>;
  std::map<std::string, std::string> metadata;

  // Throws Error if the file is damaged.
  // One that another program has written or edited has no checksum, or a stale one.
  enum class Writer { kOurs, kAny };
  static TensorFile read(const std::string& path, Writer writer = Writer::kOurs);
  bool has(const std::string& name) const { return tensors_.contains(name); }
  std::vector<std::string> names() const {
    std::vector<std::string> all;
    all.reserve(tensors_.size());
    for (const auto& entry : tensors_) all.push_back(entry.first);
    return all;
  }
  // The file is replaced atomically.
  void write(const std::string& path) const;

  // T is float, double or std::int64_t.
  template <class T>
  void put(const std::string& name, Shape shape, const std::vector<T>& values) {
    tensors_[name] = {
        type_name(T{}), std::move(shape), {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)}};
  }
  // These throw Error if there is no such tensor, or it has another type or shape.
  const Shape& shape(const std::string& name) const;
  template <class T>
  std::vector<T> get(const std::string& name, const Shape& shape) const {
    const std::string& bytes = bytes_of(name, type_name(T{}), shape, sizeof(T));
    std::vector<T> values(bytes.size() / sizeof(T));
    bytes.copy(reinterpret_cast<char*>(values.data()), bytes.size());
    return values;
  }

 private:
  struct Stored {
    std::string type;
    Shape shape;
    std::string bytes;
  };
  static const char* type_name(float /*kind*/) { return "F32"; }
  static const char* type_name(double /*kind*/) { return "F64"; }
  static const char* type_name(std::int64_t /*kind*/) { return "I64"; }
  const std::string& bytes_of(const std::string& name, std::string_view type, const Shape& expected,
                              std::size_t element_size) const;

  std::string path_;
  std::map<std::string, Stored> tensors_;
};

}  // namespace wordlaws
