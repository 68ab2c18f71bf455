#include "io/numbers.h"

#include <fmt/format.h>
#include <strings.h>

#include <cmath>

#include "core/context.h"
#include "core/parse.h"
#include "io/blocks.h"
#include "io/encoding.h"
#include "io/scan.h"
#include "io/table_reader.h"

namespace wordlaws {
namespace {

constexpr std::string_view kLineEnds = "\n\r";

std::size_t after_last_line(std::string_view text) { return text.find_last_of(kLineEnds) + 1; }

// Drops what editors and spreadsheets put around a number, and makes its minus ASCII.
std::string plain_form(std::string_view item) {
  std::string text(item);
  for (const auto& [from, to] :
       {std::pair<std::string_view, std::string_view>{"\uFEFF", ""}, {"\u00A0", " "}, {"\"", ""}, {"−", "-"}}) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos;) text.replace(at, from.size(), to);
  }
  return std::string(trimmed(text));
}

bool is_missing(const std::string& text) {
  const std::array names{"", "na", "n/a", "#n/a", "nan", "-nan", "null", "none", "inf", "-inf", "infinity", "."};
  return std::any_of(names.begin(), names.end(), [&](const char* name) { return strcasecmp(text.c_str(), name) == 0; });
}

std::string why_no_number(const std::string& text) {
  std::string with_point = text;
  std::replace(with_point.begin(), with_point.end(), ',', '.');
  if (is_missing(text)) return in_quotes(text) + " is a missing or infinite value; remove it or fill it in";
  if (to_real(with_point))
    return in_quotes(text) + " has a comma; write a decimal point, or pick a column with --column";
  if (text.find_first_of(",;\t") != std::string::npos)
    return in_quotes(text) + " is a row of a table; pick a column with --column";
  return in_quotes(text) + " is not a number; tokens must go through rareintervals or rankfreq first";
}

bool is_heading(const std::string& text) { return !is_missing(text) && text.find_first_of("0123456789+-.") != 0; }

// It reads one number a line, in parallel.
class ListReader {
 public:
  static void read(Stream stream, Buffer<double>& values) {
    ListReader reader(stream);
    const Input input{{stream.name()}, [&](const std::string&) {
                        return OpenFile{std::move(stream), after_last_line};
                      }};
    read_blocks<Parsed>(
        input, [&](std::string_view text, Parsed& block) { reader.parse(text, block); },
        [&](std::string_view, const Parsed& block) { values.append(block.values); });
    if (!reader.header_.empty()) note(fmt::format("{}: took {} for a header", input.name(), in_quotes(reader.header_)));
  }

 private:
  struct Parsed {
    Buffer<std::uint32_t> edges;
    Buffer<double> values;
  };

  // A word is a header only if a number follows it: a stream of tokens must fail at its first.
  explicit ListReader(Stream& stream) {
    const std::string_view head = trimmed(stream.peek(4096)), first = head.substr(0, head.find_first_of(kLineEnds));
    const std::string_view rest = trimmed(head.substr(first.size()));
    if (is_heading(plain_form(first)) && !rest.empty() &&
        !is_heading(plain_form(rest.substr(0, rest.find_first_of(kLineEnds)))))
      header_ = plain_form(first);
  }

  void parse(std::string_view text, Parsed& block) const {
    find_tokens(text, block.edges);
    const auto& edges = block.edges;
    block.values.clear();
    for (std::size_t i = 0; i < edges.size(); i += 2) {
      const std::uint32_t begin = edges[i], end = edges[i + 1];
      const auto value = end == text.size() || text[end] == '\n' || text[end] == '\r'
                             ? to_real(text.substr(begin, end - begin))
                             : std::nullopt;
      if (value) {
        block.values.push_back(*value);
        continue;
      }
      const std::string_view line = text.substr(begin, text.find_first_of(kLineEnds, end) - begin);
      while (i + 2 < edges.size() && edges[i + 2] < begin + line.size()) i += 2;
      parse_untidy(line, block);
    }
  }

  // Joined files repeat their header.
  void parse_untidy(std::string_view line, Parsed& block) const {
    const std::string text = plain_form(line);
    if (const auto value = to_real(text)) return block.values.push_back(*value);
    if (text == header_ && line.find("\"\"") == std::string_view::npos) return;
    if (text.empty() && line.find('"') == std::string_view::npos) return;
    const bool has_several = to_real(text.substr(0, text.find_first_of(" \t"))).has_value();
    throw BadBytes(line.data(),
                   has_several
                       ? "several values on one line; give one a line, or pick a column of a table with --column"
                       : why_no_number(text));
  }

  std::string header_;
};

void read_column(Stream& stream, const std::string& name, bool is_ours, Buffer<double>& values) {
  TableReader table(stream, /*quoted_tsv=*/!is_ours);
  if (!table.next()) return;
  table.take_header();
  const auto number = to_real(name);
  const bool is_numbered =
      number && *number >= 1 && *number <= static_cast<double>(table.header().size()) && *number == std::floor(*number);
  const auto column = is_numbered ? static_cast<std::size_t>(*number) - 1 : table.column(name);
  if (!column)
    throw table.fault(fmt::format("no column is {}; the first line has {}", in_quotes(name),
                                  in_quotes(fmt::format("{}", fmt::join(table.header(), " ")))));
  // pandas leaves the cell above its index empty, and may call a column 0.
  const bool has_header =
      !is_numbered || (*column > 0 && table.header()[0].empty()) || is_heading(plain_form(table.header()[*column]));
  do {
    if (has_header && table.fields() == table.header()) continue;
    const std::string& field = table.fields()[*column];
    const auto value = to_real(field) ? to_real(field) : to_real(plain_form(field));
    if (!value) throw table.fault(why_no_number(plain_form(field)));
    values.push_back(*value);
  } while (table.next());
  if (table.gaps() > 0)
    note(fmt::format("{}: passed over {} empty rows among the values; if they are missing values, fill them in",
                     stream.name(), table.gaps()));
}

}  // namespace

NumberSeries read_numbers(const NumberOptions& options) {
  NumberSeries series{Input{options.paths, nullptr}.name(), {}};
  for (const std::string& path : options.paths) {
    Stream stream = open_text(path, "").stream;
    refuse_binary(stream);
    if (stream.peek(2) == "{\"" && (!options.usual_column.empty() || !options.column.empty()))
      stream = table_from_json_lines(stream);
    const bool is_known = !options.known_columns.empty() && begins_with_columns(stream, options.known_columns);
    if (const std::string& column = options.column.empty() && is_known ? options.usual_column : options.column;
        !column.empty()) {
      read_column(stream, column, is_known, series.values);
    } else {
      ListReader::read(std::move(stream), series.values);
    }
  }
  if (series.values.empty()) throw Error(series.name + ": no numbers: the input is empty");
  return series;
}

}  // namespace wordlaws
