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

struct Dumper {
  std::string operator()(std::monostate /*null*/) const { return "null"; }
  std::string operator()(bool value) const { return value ? "true" : "false"; }
  std::string operator()(std::uint64_t value) const { return std::to_string(value); }
  std::string operator()(double value) const { return format_real(value); }
  std::string operator()(const std::string& value) const { return json_string(value); }
  std::string operator()(const Json::Array& items) const {
    std::string out = "[";
    for (const Json& item : items) out += (out.size() > 1 ? "," : "") + item.dump();
    return out + "]";
  }
  std::string operator()(const Json::Object& members) const {
    std::string out = "{";
    for (const auto& [key, item] : members) out += (out.size() > 1 ? "," : "") + json_string(key) + ":" + item.dump();
    return out + "}";
  }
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

std::string Json::dump() const { return std::visit(Dumper(), value_); }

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
