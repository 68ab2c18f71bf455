// JSON values. This is the one door to nlohmann-json, which is slow to compile and throws on invalid UTF-8.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace wordlaws {

class Json {
 public:
  using Array = std::vector<Json>;
  using Object = std::vector<std::pair<std::string, Json>>;  // The keys are in the order written.
  // It is a value that has been dumped to save memory, and can only be written out.
  struct Dumped {
    std::string text;
  };
  using Value = std::variant<std::monostate, bool, std::uint64_t, double, std::string, Array, Object, Dumped>;

  // NOLINTBEGIN(google-explicit-constructor): values are written as literals
  Json() = default;
  Json(bool value) : value_(value) {}
  template <std::unsigned_integral Count>
  Json(Count value) : value_(std::uint64_t{value}) {}
  Json(double value) : value_(value) {}
  Json(std::string value) : value_(std::move(value)) {}
  Json(const char* value) : value_(std::string(value)) {}
  Json(Array value) : value_(std::move(value)) {}
  Json(Object value) : value_(std::move(value)) {}
  Json(Dumped value) : value_(std::move(value)) {}
  template <class T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}
  // NOLINTEND(google-explicit-constructor)

  // Throws Error on anything but one JSON value.
  static Json parse(std::string_view text);
  // Writes it on one line, with real numbers as format_real gives them.
  std::string dump() const;
  // Does the same in pieces, and ends the line.
  void write_line(const std::function<void(std::string_view)>& sink) const;

  const Value& value() const { return value_; }
  bool is_null() const { return std::holds_alternative<std::monostate>(value_); }

  // These throw Error if the value is of another kind or the key is missing.
  bool boolean() const;
  std::uint64_t count() const;
  double real() const;
  const std::string& string() const;
  const Array& array() const;
  const Object& object() const;
  const Json& operator[](std::string_view key) const;
  // Returns null if the key is missing.
  const Json* find(std::string_view key) const;

 private:
  Value value_;
};

// Writes twelve significant digits: more than any statistic here means, and short of the last bits, which vary with the
// processor's FFT code. Throws on NaN and infinity, which JSON would show as a null with no reason.
std::string format_real(double value);

// Returns `text` as a JSON string, in which bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

}  // namespace wordlaws
