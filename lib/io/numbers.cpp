#include "io/numbers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numeric>

#include "core/context.h"
#include "io/binary.h"
#include "io/blocks.h"
#include "io/count_list.h"
#include "io/encoding.h"
#include "io/number_forms.h"
#include "io/scan.h"

namespace wordlaws {
namespace {

constexpr std::string_view kLineEnds = "\n\r";
constexpr std::string_view kBlankAmongNumbers = "a blank among the numbers is a missing value; remove it or fill it in";

// A block ends with the last word of a line, so all the white space between two lines is in one block.
std::size_t after_last_whole_line(std::string_view text) {
  const std::size_t end = text.find_last_of(kLineEnds);
  return end == std::string_view::npos ? 0 : text.find_last_not_of(" \t\r\n", end) + 1;
}

bool is_heading(const std::string& text) { return !is_missing_value(text) && text.find_first_of("0123456789+-.") != 0; }

void check_thousands(const ThousandsWatch& watch, const std::string& file) {
  if (const auto number = watch.suspect()) {
    throw Error(
        fmt::format("{}: {} may have a point between thousands, since the numbers under 1000 have no decimals; "
                    "save them without thousands separators, or all with decimals",
                    file, in_quotes(*number)));
  }
}

// It reads one number a line, in parallel.
class ListReader {
 public:
  static void read(Stream stream, Buffer<double>& values) {
    ListReader reader(stream);
    const Input input{{stream.name()},
                      [&](const std::string&) { return OpenFile{std::move(stream), after_last_whole_line}; }};
    read_blocks<Parsed>(
        input, [&](std::string_view text, Parsed& block) { reader.parse(text, block); },
        [&](std::string_view text, const Parsed& block) { reader.commit(text, block, values); });
    check_thousands(reader.thousands_, input.name());
    if (!reader.header_.empty()) note(fmt::format("{}: took {} for a header", input.name(), in_quotes(reader.header_)));
  }

 private:
  struct Parsed {
    Buffer<std::uint32_t> edges;
    Buffer<double> values;
    ThousandsWatch thousands;
    bool begins_with_number = false, ends_with_number = false;
  };

  // A word is a header only if a number follows it: a stream of tokens must fail at its first.
  explicit ListReader(Stream& stream) {
    const auto lines = first_lines(stream.peek(4096), 2);
    if (lines.size() == 2 && is_heading(plain_form(lines[0])) && !is_heading(plain_form(lines[1])))
      header_ = plain_form(lines[0]);
  }

  void parse(std::string_view text, Parsed& block) const {
    find_tokens(text, block.edges);
    const auto& edges = block.edges;
    block.values.clear();
    block.thousands = {};
    block.begins_with_number = false;
    bool follows_number = false;
    std::uint32_t last_end = 0;
    for (std::size_t i = 0; i < edges.size(); i += 2) {
      const std::uint32_t begin = edges[i], end = edges[i + 1];
      const bool is_first = i == 0, ends_line = end == text.size() || text[end] == '\n' || text[end] == '\r';
      std::string_view line = text.substr(begin, end - begin);
      std::optional<double> value = ends_line ? to_real(line) : std::nullopt;
      if (!value) {
        line = text.substr(begin, text.find_first_of(kLineEnds, end) - begin);
        while (i + 2 < edges.size() && edges[i + 2] < begin + line.size()) i += 2;
        value = parse_untidy(line);
      }
      if (value && follows_number && begin > last_end + 1) refuse_blank(text.substr(last_end, begin - last_end));
      if (value) block.values.push_back(*value);
      if (value) block.thousands.add(trimmed(line));
      if (is_first) block.begins_with_number = value.has_value();
      follows_number = value.has_value();
      last_end = edges[i + 1];
    }
    block.ends_with_number = follows_number;
  }

  static void refuse_blank(std::string_view space) {
    if (count_line_ends(space) > 1)
      throw BadBytes(space.data() + (space.find('\n') + 1), std::string(kBlankAmongNumbers));
  }

  // Returns nothing for the header, which joined files repeat.
  std::optional<double> parse_untidy(std::string_view line) const {
    const std::string text = plain_form(line);
    if (const auto value = to_real(text)) return value;
    if (text == header_ && !line.contains("\"\"")) return std::nullopt;
    throw BadBytes(line.data(), why_no_number(text, /*is_field=*/false));
  }

  void commit(std::string_view text, const Parsed& block, Buffer<double>& values) {
    if (block.begins_with_number && follows_number_) refuse_blank(text.substr(0, block.edges[0]));
    follows_number_ = block.ends_with_number;
    values.append(block.values);
    thousands_.merge(block.thousands);
  }

  std::string header_;
  bool follows_number_ = false;
  ThousandsWatch thousands_;
};

class ColumnReader {
 public:
  ColumnReader(Stream& stream, const std::string& name)
      : file_(stream.name()), is_ours_(begins_with_columns(stream, kCountColumns)), table_(stream, {0, !is_ours_}) {
    const auto number = to_real(name);
    if (!number) table_.pass_titles(std::array<std::string_view, 1>{name});
    if (!table_.next()) return;
    table_.take_header();
    const Row& first = table_.header();
    const bool is_numbered =
        number && *number >= 1 && *number <= static_cast<double>(first.size()) && *number == std::floor(*number);
    column_ = is_numbered ? static_cast<std::size_t>(*number) - 1 : table_.column(name);
    if (!column_) {
      throw table_.fault(fmt::format("no column is {}; the first line has {}", in_quotes(name),
                                     in_quotes(fmt::format("{}", fmt::join(first, " ")))));
    }
    // pandas leaves the cell above its index empty, and may call a column 0.
    has_header_ = !is_numbered || (*column_ > 0 && first[0].empty()) || is_heading(plain_form(first[*column_]));
  }

  void read(Buffer<double>& values) {
    if (!column_) return;
    const std::size_t first = values.size();
    ThousandsWatch thousands;
    bool follows_value = false;
    std::uint64_t gap = 0;  // It is the line of an empty row before the last value.
    Row last;
    do {
      pass_gap(std::exchange(gap, 0));
      const bool is_header = has_header_ && table_.fields() == table_.header();
      if (std::exchange(follows_value, !is_header) && !is_header) gap = table_.gap();
      if (is_header) continue;
      const std::string& field = table_.fields()[column_.value()];
      const auto value = to_real(field) ? to_real(field) : to_real(plain_form(field));
      if (!value) throw table_.fault(why_no_number(plain_form(field), /*is_field=*/true));
      values.push_back(*value);
      thousands.add(field);
      last = table_.fields();
      last_line_ = table_.line();
    } while (table_.next());
    check_thousands(thousands, file_);
    if (values.size() >= first + 3 && ends_in_total(last, std::span(values).subspan(first))) {
      values.resize(values.size() - 1);
    } else {
      pass_gap(gap);
    }
    if (gaps_ > 0)
      note(fmt::format("{}: passed over empty rows in {} places; if they are missing values, fill them in", file_,
                       gaps_));
  }

 private:
  // In a table of one column, an empty row is a missing value.
  void pass_gap(std::uint64_t line) {
    if (line > 0 && table_.header().size() == 1) throw table_.fault(kBlankAmongNumbers, line);
    gaps_ += line > 0 ? 1 : 0;
  }

  // Throws if the row is called a total or a mean, and is not that of the others.
  bool ends_in_total(const Row& row, std::span<const double> values) const {
    if (is_ours_ || row.size() < 2) return false;
    const auto label = std::find_if(
        row.begin(), row.end(), [](const std::string& field) { return names_a_total(field) || names_a_mean(field); });
    const double sum = std::accumulate(values.begin(), values.end() - 1, 0.0);
    const double expected =
        label != row.end() && names_a_mean(*label) ? sum / static_cast<double>(values.size() - 1) : sum;
    const bool agrees = std::abs(values.back() - expected) <= 1e-9 * std::abs(expected);
    if (agrees && (label != row.end() || row[column_ == 0 ? 1 : 0].empty())) {
      note(fmt::format("{}:{}: left out the row that sums up the others", file_, last_line_));
      return true;
    }
    // In a list of words, the last may well be "total".
    if (label == row.end() || *label == ascii_lower(*label)) return false;
    throw table_.fault(
        fmt::format("the last row is called {}, and so seems to be no value; remove or rename it", in_quotes(*label)),
        last_line_);
  }

  std::string file_;
  bool is_ours_, has_header_ = false;
  TableReader table_;
  std::optional<std::size_t> column_;
  std::uint64_t last_line_ = 0, gaps_ = 0;
};

}  // namespace

NumberSeries read_numbers(const NumberOptions& options) {
  NumberSeries series{Input{options.paths, nullptr}.name(), {}};
  const bool vouches = options.lists == NumberOptions::kAlways;
  for (const std::string& path : options.paths) {
    Stream stream = open_text(path, "").stream;
    refuse_binary(stream);
    if (stream.peek(2) == "{\"" && (options.lists != NumberOptions::kAsTable || !options.column.empty()))
      stream = table_from_json_lines(stream);
    if (!options.column.empty()) {
      ColumnReader(stream, options.column).read(series.values);
    } else if (vouches ||
               (options.lists == NumberOptions::kIfPlain && find_count_layout(stream.peek(kHeadSize), false))) {
      CountReader list(stream, vouches);
      if (!vouches && !list.layout().is_ours()) note(stream.name() + ": format counts");
      while (list.next()) series.values.push_back(static_cast<double>(list.count()));
    } else {
      ListReader::read(std::move(stream), series.values);
    }
  }
  if (series.values.empty()) throw Error(series.name + ": no numbers: the input is empty");
  return series;
}

}  // namespace wordlaws
