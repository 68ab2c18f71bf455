#include "text/formats/json_record.h"

#include <fmt/format.h>
#include <simdjson.h>

#include <charconv>

#include "core/parse.h"

namespace wordlaws {
namespace {

using Element = simdjson::dom::element;
using Type = simdjson::dom::element_type;

constexpr std::string_view kStructure = "{}[],: \t\r\n";

// Returns the size of the string that begins the text, with its quotation marks, or npos if it is not closed.
std::size_t string_size(std::string_view text) {
  for (std::size_t at = 0; (at = text.find('"', at + 1)) != std::string_view::npos;) {
    if ((at - 1 - text.find_last_not_of('\\', at - 1)) % 2 == 0) return at + 1;
  }
  return std::string_view::npos;
}

// Returns the size of the string, the literal or the one sign that begins the text.
std::size_t lexeme_size(std::string_view text) {
  if (text[0] == '"') return std::min(string_size(text), text.size());
  return std::clamp<std::size_t>(text.find_first_of(kStructure), 1, text.size());
}

bool is_python_number(std::string_view literal) {
  return literal == "NaN" || literal == "Infinity" || literal == "-Infinity";
}

// Half of an emoji's pair is left where a tweet was cut short.
void mend_surrogates(std::string& string) {
  const auto unit_at = [&](std::size_t at) {
    unsigned unit = 0;
    if (string.compare(at, 2, "\\u") == 0 && at + 6 <= string.size())
      std::from_chars(&string[at + 2], &string[at + 6], unit, 16);
    return unit & 0xFC00;
  };
  for (std::size_t at = 0; (at = string.find('\\', at)) != std::string::npos; at += 2) {
    if (unit_at(at) == 0xD800 && unit_at(at + 6) == 0xDC00) {
      at += 6;
    } else if (unit_at(at) == 0xD800 || unit_at(at) == 0xDC00) {
      string.replace(at + 2, 4, "FFFD");
    }
  }
}

// Python writes three things that strict JSON lacks: NaN, integers of any length, and lone surrogates.
std::string made_strict(std::string_view record) {
  constexpr std::size_t kLongestInteger = 18;
  std::string strict;
  while (!record.empty()) {
    std::string lexeme(record.substr(0, lexeme_size(record)));
    record.remove_prefix(lexeme.size());
    if (lexeme[0] == '"') {
      mend_surrogates(lexeme);
    } else if (is_python_number(lexeme)) {
      lexeme = "null";
    } else if (lexeme.size() > kLongestInteger && lexeme.find_first_not_of("-0123456789") == std::string::npos) {
      lexeme = fmt::format("\"{}\"", lexeme);
    }
    strict += lexeme;
  }
  return strict;
}

// The result lasts until this thread's next call.
simdjson::simdjson_result<Element> parse(std::string_view record) {
  thread_local simdjson::dom::parser parser;
  auto result = parser.parse(record.data(), record.size());
  if (result.error() == simdjson::SUCCESS) return result;
  const std::string strict = made_strict(record);
  return parser.parse(strict.data(), strict.size());
}

void survey_value(Element value, const std::string& name, bool is_in_array, FieldSurvey& survey) {
  if (value.is_object()) {
    for (const auto [key, inner] : simdjson::dom::object(value))
      survey_value(inner, (name.empty() ? "" : name + ".") + std::string(key), /*is_in_array=*/false, survey);
  } else if (value.is_array()) {
    std::size_t surveyed = 0;
    for (const Element item : simdjson::dom::array(value)) {
      if (++surveyed > kSampledRecords) break;
      survey_value(item, name, /*is_in_array=*/true, survey);
    }
    if (surveyed == 0) survey.add(name, Field::kOther);
  } else if (value.is_string()) {
    survey.add(name, Field::kText, std::string_view(value));
  } else if (value.type() == Type::INT64) {
    survey.add(name, is_in_array ? Field::kIds : Field::kNumber);
  } else {
    survey.add(name, Field::kOther);
  }
}

// Calls `take` for each value at the end of the path, within any arrays. Returns false if the record has no such path.
template <class Take>
bool visit(Element value, std::string_view path, const Take& take) {
  bool is_found = path.empty() && !value.is_object();
  if (value.is_array()) {
    for (const Element item : simdjson::dom::array(value)) is_found = visit(item, path, take) || is_found;
  } else if (value.is_object()) {
    for (const auto [key, inner] : simdjson::dom::object(value)) {
      if (!path.starts_with(key) || (path.size() > key.size() && path[key.size()] != '.')) continue;
      is_found = visit(inner, path.substr(std::min(path.size(), key.size() + 1)), take) || is_found;
    }
  } else if (path.empty() && !value.is_null()) {
    take(value);
  }
  return is_found;
}

std::string text_of(Element value) { return value.is_string() ? std::string(value) : simdjson::minify(value); }

// Files of different layouts may have been joined.
void refuse_other_text(std::string_view record, const JsonRecords& records) {
  FieldSurvey own;
  survey_json(record, "", own);
  const auto other = own.pick("");
  if (!other || records.survey.has(other->name)) return;
  throw Error(fmt::format("this record has {} and not {}, as the first have; if files were joined, name them apart",
                          in_quotes(other->name), in_quotes(records.field.name)));
}

void write_record(Element value, std::string_view record, std::string_view key, const JsonRecords& records,
                  DocumentWriter& writer) {
  const Field& field = records.field;
  const CorpusOptions& options = records.options;
  const bool holds_objects = value.is_object() || (value.is_array() && value.at(0).is_object());
  std::string label(options.group_field == "key" ? key : "");
  if (label.empty() && !options.group_field.empty())
    visit(value, options.group_field, [&](Element part) { label += (label.empty() ? "" : ",") + text_of(part); });
  if (field.kind != Field::kNumber) writer.begin(label);
  thread_local Bytes text;
  text.clear();
  bool has_ids = false;
  const bool is_found = visit(value, holds_objects ? std::string_view(field.name) : "", [&](Element part) {
    if (field.kind == Field::kIds || field.kind == Field::kNumber) {
      if (part.type() != Type::INT64) throw Error(in_quotes(text_of(part)) + " stands among token ids");
      writer.add_id(std::int64_t(part));
      has_ids = true;
    } else if (part.is_string()) {
      write_line(std::string_view(part), text);
    } else {
      write_line(text_of(part), text);
    }
  });
  if (!is_found && options.text_field.empty()) refuse_other_text(record, records);
  if (trimmed(text.view()).empty() && !has_ids) return records.empty.add();
  writer.add_text(text.view());
}

}  // namespace

void survey_json(std::string_view record, std::string_view own_name, FieldSurvey& survey) {
  Element value;
  if (parse(record).get(value) != simdjson::SUCCESS) return;
  const bool holds_objects = value.is_object() || (value.is_array() && value.at(0).is_object());
  survey_value(value, std::string(holds_objects ? "" : own_name), /*is_in_array=*/false, survey);
}

void JsonRecords::write(std::string_view record, std::string_view key, DocumentWriter& writer) const {
  try {
    Element value;
    const simdjson::error_code failure = parse(record).get(value);
    if (failure == simdjson::MEMALLOC) throw std::bad_alloc();
    if (failure == simdjson::UTF8_ERROR) throw Error(not_valid_in("UTF-8"));
    if (failure == simdjson::DEPTH_ERROR) throw Error("a record is nested over 1,024 deep");
    if (failure != simdjson::SUCCESS)
      throw Error(in_quotes(record) + " is not one whole value of JSON; mend or remove it");
    write_record(value, record, key, *this, writer);
  } catch (const Error& error) {
    throw BadBytes(record.data(), error.what());
  }
}

std::optional<std::string> json_text(std::string_view string) {
  std::string_view text;
  if (parse(string).get(text) != simdjson::SUCCESS) return std::nullopt;
  return std::string(text);
}

bool has_json_syntax(std::string_view text) {
  for (std::size_t size = 0; !text.empty() && (size = lexeme_size(text)) < text.size(); text.remove_prefix(size)) {
    const std::string_view lexeme = text.substr(0, size);
    const bool is_literal = lexeme == "true" || lexeme == "false" || lexeme == "null" || is_python_number(lexeme);
    if (lexeme[0] != '"' && !kStructure.contains(lexeme.substr(0, 1)) && !is_literal && !to_real(lexeme)) return false;
  }
  return true;
}

std::size_t json_value_size(std::string_view text) {
  if (text.empty() || (text[0] != '"' && text[0] != '[' && text[0] != '{')) return text.find_first_of(kStructure);
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    const std::size_t size = c == '"' ? string_size(text.substr(at)) : 1;
    if (size == std::string_view::npos) break;
    at += size;
    depth += c == '[' || c == '{' ? 1 : 0;
    depth -= c == ']' || c == '}' ? 1 : 0;
    if (depth == 0) return at;
  }
  return std::string_view::npos;
}

}  // namespace wordlaws
