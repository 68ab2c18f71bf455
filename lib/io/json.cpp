#include "io/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/error.h"

namespace wordlaws {
namespace {

Json from_library(const nlohmann::ordered_json& value, int depth) {
  if (depth > 64) throw Error("JSON nested too deeply");
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number_unsigned()) return value.get<std::uint64_t>();
  if (value.is_number()) return value.get<double>();
  if (value.is_string()) return value.get<std::string>();
  if (value.is_array()) {
    Json::Array items;
    for (const auto& item : value) items.push_back(from_library(item, depth + 1));
    return items;
  }
  if (!value.is_object()) return {};
  Json::Object members;
  for (const auto& [key, item] : value.items()) members.emplace_back(key, from_library(item, depth + 1));
  return members;
}

// It appends to `out`, and passes that on whenever it has grown long, if there is a sink.
struct Dumper {
  void operator()(std::monostate /*null*/) { out += "null"; }
  void operator()(bool value) { out += value ? "true" : "false"; }
  void operator()(std::uint64_t value) { out += std::to_string(value); }
  void operator()(double value) { out += format_real(value); }
  void operator()(const std::string& value) { out += json_string(value); }
  void operator()(const Json::Dumped& value) { out += value.text; }
  void operator()(const Json::Array& items) {
    constexpr std::size_t kPiece = 1 << 20;
    out += '[';
    for (const Json& item : items) {
      if (&item != items.data()) out += ',';
      std::visit(*this, item.value());
      if (sink && out.size() > kPiece) sink(std::exchange(out, {}));
    }
    out += ']';
  }
  void operator()(const Json::Object& members) {
    out += '{';
    for (const auto& member : members) {
      if (&member != members.data()) out += ',';
      out.append(json_string(member.first)).append(":");
      std::visit(*this, member.second.value());
    }
    out += '}';
  }

  std::function<void(std::string_view)> sink = nullptr;
  std::string out{};
};

template <class T>
const T& expect_kind(const Json& json, const char* kind) {
  if (const T* value = std::get_if<T>(&json.value())) return *value;
  throw Error(fmt::format("expected {} in JSON, found {}", kind, in_quotes(json.dump())));
}

}  // namespace

Json Json::parse(std::string_view text) {
  const auto value = nlohmann::ordered_json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (value.is_discarded()) throw Error("not valid JSON");
  return from_library(value, 0);
}

std::string Json::dump() const {
  Dumper dumper;
  std::visit(dumper, value_);
  return std::move(dumper.out);
}

void Json::write_line(const std::function<void(std::string_view)>& sink) const {
  Dumper dumper{sink};
  std::visit(dumper, value_);
  sink(dumper.out + "\n");
}

bool Json::boolean() const { return expect_kind<bool>(*this, "true or false"); }
std::uint64_t Json::count() const { return expect_kind<std::uint64_t>(*this, "a count"); }
const std::string& Json::string() const { return expect_kind<std::string>(*this, "a string"); }
const Json::Array& Json::array() const { return expect_kind<Array>(*this, "an array"); }
const Json::Object& Json::object() const { return expect_kind<Object>(*this, "an object"); }

double Json::real() const {
  if (const auto* whole = std::get_if<std::uint64_t>(&value_)) return static_cast<double>(*whole);
  return expect_kind<double>(*this, "a number");
}

const Json* Json::find(std::string_view key) const {
  for (const auto& [name, item] : object()) {
    if (name == key) return &item;
  }
  return nullptr;
}

const Json& Json::operator[](std::string_view key) const {
  if (const Json* item = find(key)) return *item;
  throw Error("no key " + in_quotes(key) + " in JSON");
}

std::string format_real(double value) {
  if (!std::isfinite(value)) throw Error("a result is not finite");
  std::array<char, 32> text{};
  // Adding 0 turns -0 into 0.
  return {text.data(), std::to_chars(text.begin(), text.end(), value + 0.0, std::chars_format::general, 12).ptr};
}

std::string json_string(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::all_of(text.begin(), text.end(), is_plain)) return '"' + std::string(text) + '"';
  return nlohmann::ordered_json(text).dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

}  // namespace wordlaws
