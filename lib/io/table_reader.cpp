#include "io/table_reader.h"

#include <fmt/format.h>
#include <strings.h>

#include <boost/spirit/home/x3.hpp>

#include "core/parse.h"
#include "io/json.h"

namespace wordlaws {
namespace {

namespace x3 = boost::spirit::x3;

char separator_of(std::string_view line) {
  std::string bare;
  bool quoted = false;
  for (const char c : line) {
    quoted = quoted != (c == '"');
    if (!quoted || c == '\t') bare += c;
  }
  for (const char c : {'\t', ';', ','}) {
    if (bare.find(c) != std::string::npos) return c;
  }
  return '\t';
}

// Takes what `grammar` matches from the front of `text`, and appends what it yields to `field`.
template <class Grammar>
bool take(std::string_view& text, const Grammar& grammar, std::string& field) {
  auto next = text.begin();
  const bool matches = x3::parse(next, text.end(), grammar, field);
  text = {next, text.end()};
  return matches;
}

}  // namespace

// This is RFC 4180, but that blanks may come before a quoted field, and anything after one.
void TableReader::split_record(std::string_view line) {
  const auto opening = x3::omit[*(x3::char_(" \t\v\f") - separator_)] >> '"';
  const auto quoted = *(~x3::char_('"') | '"' >> x3::char_('"'));
  const auto bare = *~x3::char_(separator_);
  const bool unquotes = quoted_tsv_ || separator_ != '\t';
  fields_.clear();
  std::string field;
  do {
    field.clear();
    if (unquotes && take(line, opening, field)) {
      while (take(line, quoted, field) && !take(line, x3::omit['"'], field)) {
        const auto more = lines_.next();
        if (!more) throw fault("a quoted field is never closed");
        field += '\n';
        line = *more;
      }
    }
    take(line, bare, field);
    fields_.emplace_back(trimmed(field));
  } while (take(line, x3::omit[separator_], field));
}

bool TableReader::next() {
  for (std::uint64_t passed = 0; const auto line = lines_.next(); ++passed) {
    if (separator_ == 0 && trimmed(*line).empty()) continue;
    if (separator_ == 0) separator_ = separator_of(*line);
    split_record(*line);
    if (std::all_of(fields_.begin(), fields_.end(), [](const std::string& field) { return field.empty(); })) continue;
    gaps_ += header_.empty() ? 0 : passed;
    while (!header_.empty() && fields_.size() > header_.size() && fields_.back().empty()) fields_.pop_back();
    if (header_.empty() || fields_.size() == header_.size()) return true;
    throw fault(fmt::format("{} fields, where the header has {}", fields_.size(), header_.size()));
  }
  return false;
}

bool TableReader::fields_are(std::span<const std::string_view> names) const {
  return std::equal(fields_.begin(), fields_.end(), names.begin(), names.end());
}

std::optional<std::size_t> TableReader::column(std::string_view name) const {
  for (std::size_t i = 0; i < header_.size(); ++i) {
    if (strcasecmp(header_[i].c_str(), std::string(name).c_str()) == 0) return i;
  }
  return std::nullopt;
}

std::string_view TableReader::text(std::size_t column) const {
  const std::string_view field = fields_[column];
  return separator_ != '\t' && field.starts_with('\'') && field.find_first_of("=+-@") == 1 ? field.substr(1) : field;
}

Stream table_from_json_lines(Stream& stream) {
  LineReader lines(stream);
  std::string text;
  while (const auto line = lines.next()) {
    if (trimmed(*line).empty()) continue;
    std::string header, row;
    try {
      const Json record = Json::parse(*line);
      for (const auto& [key, value] : record.object()) {
        const auto* const string = std::get_if<std::string>(&value.value());
        header += (header.empty() ? "" : "\t") + key;
        row += (header == key ? "" : "\t") + (string != nullptr ? *string : value.is_null() ? "NA" : value.dump());
      }
    } catch (const Error& error) {
      throw lines.fault(error.what());
    }
    if (!text.empty() && !text.starts_with(header + "\n"))
      throw lines.fault("its keys are not those of the first line");
    text += (text.empty() ? header + "\n" : "") + row + "\n";
  }
  return memory_stream(stream.name(), text);
}

bool begins_with_columns(Stream& stream, std::span<const std::string_view> columns) {
  const std::string tsv = fmt::format("{}", fmt::join(columns, "\t")), csv = fmt::format("{}", fmt::join(columns, ","));
  return stream.peek(tsv.size()) == tsv || stream.peek(csv.size()) == csv;
}

}  // namespace wordlaws
