#include "io/table_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/spirit/home/x3.hpp>

#include "core/parse.h"
#include "io/encoding.h"
#include "io/json.h"

namespace wordlaws {
namespace {

namespace x3 = boost::spirit::x3;

// Takes what `grammar` matches from the front of `text`, and appends what it yields to `field`.
template <class Grammar>
bool take(std::string_view& text, const Grammar& grammar, std::string& field) {
  auto next = text.begin();
  const bool matches = x3::parse(next, text.end(), grammar, field);
  text = {next, text.end()};
  return matches;
}

// This is what RFC 4180 allows between quotes.
const auto kQuotedText = *(~x3::char_('"') | '"' >> x3::char_('"'));

std::size_t count_of(char c, std::string_view text) {
  return static_cast<std::size_t>(std::count(text.begin(), text.end(), c));
}

std::optional<char> stated_separator(std::string_view line) {
  if (line.starts_with('"')) line = line.substr(1, line.size() - 2);
  return line.size() >= 5 && line.starts_with("sep=") && line.find_first_not_of(",;\t", 5) == std::string_view::npos
             ? std::optional(line[4])
             : std::nullopt;
}

bool has_number(const Row& row) {
  return std::any_of(row.begin(), row.end(), [](const std::string& field) { return to_real(field).has_value(); });
}

}  // namespace

char separator_of(std::string_view line) {
  std::string bare;
  bool quoted = false;
  for (const char c : line) {
    quoted = quoted != (c == '"');
    if (!quoted || c == '\t') bare += c;
  }
  for (const char c : {'\t', ';', ','}) {
    if (bare.contains(c)) return c;
  }
  return '\t';
}

void TableReader::pass_titles(std::span<const std::string_view> names) {
  const std::string_view head = stream_.peek(kHeadSize);
  const std::vector<std::string_view> lines = first_lines(head, 100);
  const auto is_wanted = [&](const std::string& field) { return is_among(field, names); };
  const char stated = lines.empty() ? dialect_.separator : stated_separator(lines[0]).value_or(dialect_.separator);
  const auto row_of = [](std::string_view line, char separator) {
    const std::vector<Row> rows = sample_rows(line, {separator}, 1);
    return rows.empty() ? Row() : rows[0];
  };
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    const char separator = stated != 0 ? stated : separator_of(*line);
    const Row row = row_of(*line, separator);
    if (std::none_of(row.begin(), row.end(), is_wanted)) continue;
    // A title may be the name alone, and a row of data may hold the name by chance.
    const auto is_like_data = [&](std::string_view above) {
      const Row fields = row_of(above, separator);
      return fields.size() == row.size() && has_number(fields) && (row.size() == 1 || has_number(row));
    };
    const bool is_title = row.size() == 1 && line + 1 != lines.end() && [&] {
      const Row below = row_of(line[1], stated);
      return below.size() > 1 && std::any_of(below.begin(), below.end(), is_wanted);
    }();
    if (is_title) continue;
    if (std::any_of(lines.begin(), line, is_like_data)) return;
    dialect_.separator = separator;
    for (std::size_t above = count_line_ends({head.data(), line->data()}); above > 0; --above) lines_.next();
    return;
  }
}

std::optional<std::string_view> TableReader::next_line() {
  if (!std::exchange(ahead_is_due_, false)) return lines_.next();
  if (!ahead_) return std::nullopt;
  return held_line_ = *ahead_;
}

// The end of the file counts as such a line. The line that was read last must have been copied.
bool TableReader::next_line_has(std::size_t separators) {
  ahead_ = lines_.next();
  ahead_is_due_ = true;
  return !ahead_ || count_of(dialect_.separator, *ahead_) == separators;
}

// A line that is a whole row as it stands is one, so that a stray quotation mark cannot swallow those that follow.
bool TableReader::has_literal_quotes(std::string_view line) {
  const std::size_t separators = count_of(dialect_.separator, line);
  if (!header_.empty() && separators + 1 != header_.size()) return false;
  const auto fields = split(line, dialect_.separator);
  if (dialect_.separator != '\t') {
    return count_of('"', line) == 1 && std::find(fields.begin(), fields.end() - 1, "\"") != fields.end() - 1 &&
           next_line_has(separators);
  }
  const bool may_go_on = trimmed(fields.back()).starts_with('"') && count_of('"', fields.back()) % 2 == 1;
  return (!header_.empty() && !may_go_on) || next_line_has(separators);
}

void TableReader::split_record(std::string_view line) {
  const bool has_quotes = (dialect_.quotes_tsv || dialect_.separator != '\t') && line.contains('"');
  if (!has_quotes) return split_literally(line, /*unquotes=*/false);
  const std::string copy(line);
  if (has_literal_quotes(copy)) return split_literally(copy, /*unquotes=*/true);
  split_quoted(copy);
}

// It unquotes only a field that is quoted from end to end.
void TableReader::split_literally(std::string_view line, bool unquotes) {
  std::size_t count = 0;
  for (std::size_t begin = 0, end = 0; begin <= line.size(); begin = end + 1) {
    end = std::min(line.find(dialect_.separator, begin), line.size());
    if (count == fields_.size()) fields_.emplace_back();
    std::string& field = fields_[count++] = trimmed(line.substr(begin, end - begin));
    if (!unquotes || !field.starts_with('"')) continue;
    std::string inner;
    std::string_view rest = std::string_view(field).substr(1);
    if (take(rest, kQuotedText, inner) && rest == "\"") field = trimmed(inner);
  }
  fields_.resize(count);
}

// This is RFC 4180, but that blanks may come before a quoted field, and anything after one that is on a single line.
void TableReader::split_quoted(std::string_view line) {
  const char separator = dialect_.separator;
  const auto opening = x3::omit[*(x3::char_(" \t\v\f") - separator)] >> '"';
  fields_.clear();
  std::string field;
  do {
    field.clear();
    bool spans_lines = false;
    if (take(line, opening, field)) {
      while (take(line, kQuotedText, field) && !take(line, x3::omit['"'], field)) {
        const auto more = field.size() < kLongestRecord ? next_line() : std::nullopt;
        if (!more)
          throw fault("a quoted field is never closed; a quotation mark that is text must be written \"\"\"\"");
        field += '\n';
        line = *more;
        spans_lines = true;
      }
    }
    const std::size_t quoted = field.size();
    take(line, *~x3::char_(separator), field);
    if (spans_lines && !trimmed(std::string_view(field).substr(quoted)).empty()) {
      throw fault(
          fmt::format("a quotation mark opens a field here, and the next, on line {}, does not end it; quote "
                      "the field, and double the marks within it",
                      lines_.number()));
    }
    fields_.emplace_back(trimmed(field));
  } while (take(line, x3::omit[separator], field));
}

bool TableReader::next() {
  gap_ = 0;
  while (const auto line = next_line()) {
    const bool is_first = record_line_ == 0;
    if (is_first && trimmed(*line).empty()) continue;
    if (const auto stated = is_first ? stated_separator(*line) : std::nullopt) {
      dialect_.separator = *stated;
      continue;
    }
    record_line_ = lines_.number();
    if (dialect_.separator == 0) dialect_.separator = separator_of(*line);
    split_record(*line);
    if (std::all_of(fields_.begin(), fields_.end(), [](const std::string& field) { return field.empty(); })) {
      if (gap_ == 0 && !header_.empty()) gap_ = record_line_;
      continue;
    }
    if (fields_ == passed_) continue;
    while (!header_.empty() && fields_.size() > header_.size() && fields_.back().empty()) fields_.pop_back();
    if (header_.empty() || fields_.size() == header_.size()) return true;
    const bool may_need_quotes = dialect_.separator != '\t' && fields_.size() > header_.size();
    throw fault(fmt::format("{} fields, where the table has {}{}", fields_.size(), header_.size(),
                            may_need_quotes ? fmt::format("; a field that holds '{}' must be quoted", separator())
                                            : "; complete or remove the row"));
  }
  return false;
}

std::optional<std::size_t> TableReader::column(std::string_view name) const {
  for (std::size_t i = 0; i < header_.size(); ++i) {
    if (same_in_any_case(header_[i], name)) return i;
  }
  return std::nullopt;
}

std::optional<std::size_t> TableReader::column_among(std::span<const std::string_view> names) const {
  for (const std::string_view name : names) {
    if (const auto found = column(name)) return found;
  }
  return std::nullopt;
}

std::string_view TableReader::text(std::size_t column) const {
  const std::string_view field = fields_[column];
  return separator() != '\t' && field.starts_with('\'') && field.find_first_of("=+-@") == 1 ? field.substr(1) : field;
}

std::vector<Row> sample_rows(std::string_view head, TableDialect dialect, std::size_t most) {
  // A sample that is cut short within its first line is taken as far as it goes.
  const std::size_t whole = head.size() >= kHeadSize ? head.find_last_of("\r\n") + 1 : 0;
  std::string text(whole > 0 ? head.substr(0, whole) : head);
  // The true reader will report these bytes.
  for (std::size_t at = 0; (at += valid_utf8_prefix(std::string_view(text).substr(at))) < text.size();) text[at] = 'x';
  Stream stream = memory_stream("", std::move(text));
  TableReader table(stream, dialect);
  std::vector<Row> rows;
  try {
    while (rows.size() < most && table.next()) rows.push_back(table.fields());
  } catch (const Error&) {
    return rows;
  }
  return rows;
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
