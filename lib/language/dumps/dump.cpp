#include "language/dumps/dump.h"

#include <fmt/format.h>
#include <unicode/utf8.h>

#include <cmath>
#include <numeric>

#include "core/parse.h"
#include "io/binary.h"
#include "io/count_list.h"
#include "io/encoding.h"
#include "language/dumps/egg_arrays.h"

namespace wordlaws {
namespace {

Message counting(std::size_t size) {
  Message numbers(size);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

// Web pages and spreadsheets put other spaces between words.
std::string with_plain_spaces(std::string_view text) {
  std::string spaced(text);
  for (const std::string_view space : {"\u00A0", "\u202F", "\u2009", "\u3000"}) {
    for (std::size_t at = 0; (at = spaced.find(space, at)) != std::string::npos;) spaced.replace(at, space.size(), " ");
  }
  return spaced;
}

// Each message is one of these names. If they were single symbols, some would have one character, and none a zero
// first.
void refuse_joined_symbols(std::span<const std::string> names) {
  const auto is_long = [](const std::string& name) {
    return name.size() > std::size_t{1} + U8_COUNT_TRAIL_BYTES(name[0]) && !name.contains('.');
  };
  const auto is_unlikely = [&](const std::string& name) {
    return is_long(name) &&
           (name[0] == '0' || to_real(name).value_or(0) > 10 * static_cast<double>(names.size()) + 1000);
  };
  auto example = std::find_if(names.begin(), names.end(), is_unlikely);
  if (std::all_of(names.begin(), names.end(), is_long)) example = names.begin();
  if (example == names.end()) return;
  throw Error(fmt::format("is {} one symbol, or several joined? Part symbols by spaces, or write a single one as [{}]",
                          in_quotes(*example), printable(*example)));
}

// A word and a number may as well be a meaning and a message of one symbol.
bool is_frequency_list(std::string_view head) {
  const auto layout = find_count_layout(head, /*vouches=*/false);
  if (!layout) return false;
  if (layout->is_sorted || !layout->header.empty()) return true;
  throw Error(
      "its rows may be words and counts, or meanings and messages; say --format counts, or add a header that names the "
      "columns meaning and message");
}

bool has_message_header(std::string_view head) {
  const auto lines = first_lines(head, 100);
  return std::any_of(lines.begin(), lines.end(), [](std::string_view line) {
    const std::vector<Row> rows = ascii_lower(line).contains("message") ? sample_rows(line, {}, 1) : std::vector<Row>();
    return !rows.empty() && std::any_of(rows[0].begin(), rows[0].end(),
                                        [](const std::string& name) { return same_in_any_case(name, "message"); });
  });
}

RawDump read_by_content(Stream& stream) {
  const std::string_view all = stream.peek_all(), head = all.substr(0, kHeadSize);
  if (all.starts_with("\x93NUMPY")) return read_npy_messages(all);
  if (all.starts_with("PK\3\4")) return read_interaction(stream);
  if (all.starts_with("\x80"))
    throw Error(
        "a bare pickle, or a PyTorch file from before version 1.6; save it again with torch.save or numpy.save");
  refuse_binary(stream);
  if (all.contains(" -> message: ")) return read_channel_log(stream);
  if (all.contains("\nMESSAGES") || all.contains("\rMESSAGES")) return read_basic_games(stream);
  if (head.contains(" -> ") && head.contains(" (label=")) return read_objects_game(stream);
  if (all.starts_with("Namespace("))
    throw Error("an EGG log with no messages; let the run end, or use --print_validation_events");
  const std::string_view text = trimmed(all), first = trimmed(text.substr(0, text.find_first_of("\r\n")));
  if (first.starts_with('[') && (first.contains("], [\"") || first.contains("],[\""))) return read_json_pairs(stream);
  if (first.starts_with("[[") || first.starts_with("[{") || first == "[")
    throw Error("one JSON document; write a message a line, as JSON Lines");
  if (first.starts_with('{') || (first.starts_with('[') && first.find(']') + 1 == first.size()))
    return read_json_lines(stream);
  if (begins_with_columns(stream, kCountColumns)) return read_word_counts(stream, /*vouches=*/true);
  if (has_message_header(head)) return read_message_table(stream);
  if (is_frequency_list(head)) return read_word_counts(stream, /*vouches=*/false);
  if (first.starts_with("0,1,2") && first == joined(counting(split(first, ',').size()))) {
    throw Error(
        "its first line may be the header that pandas gives columns; save it with header=False, or part its symbols by "
        "spaces");
  }
  // Numbers and commas alone are messages, as msgdump prints them.
  const bool is_listing = text.find_first_not_of("0123456789,\r\n") == std::string_view::npos;
  const bool is_table = !first.starts_with('#') && first.find_first_of("\t,;") != std::string_view::npos && !is_listing;
  return is_table ? read_message_table(stream) : read_symbol_lines(stream);
}

}  // namespace

std::vector<std::string_view> list_items(std::string_view text) {
  constexpr std::string_view kSeparators = ", \t\r\n[]()";
  const bool is_python = text.contains('[');
  std::vector<std::string_view> items;
  for (std::size_t at = 0; (at = text.find_first_not_of(kSeparators, at)) != std::string_view::npos;) {
    const std::string_view item = text.substr(at, text.find_first_of(kSeparators, at) - at);
    at += item.size();
    const bool is_quoted = item.size() > 2 && item.front() == item.back() && (item[0] == '"' || item[0] == '\'');
    if (!is_python || (!text.substr(at).starts_with('(') && !item.contains('=')))
      items.push_back(is_python && is_quoted ? item.substr(1, item.size() - 2) : item);
  }
  return items;
}

Message SymbolReader::read(std::string_view text) {
  Message message;
  const std::string spaced = with_plain_spaces(text);
  const std::vector<std::string_view> items = list_items(spaced);
  if (!items.empty()) are_all_bare_ = are_all_bare_ && items.size() == 1 && !spaced.contains('[');
  for (const std::string_view name : items) {
    const auto [entry, is_new] = numbers_.try_emplace(std::string(name), static_cast<int>(names_.size()));
    if (is_new) names_.push_back(entry->first);
    message.push_back(entry->second);
  }
  return message;
}

void SymbolReader::finish(Language& language) const {
  const auto names = std::span(names_).subspan(1);
  const auto is_number = [](const std::string& name) { return to_real(name).has_value(); };
  if (are_all_bare_ && !are_exact_) refuse_joined_symbols(names);
  if (const auto word = std::find_if_not(names.begin(), names.end(), is_number); word != names.end()) {
    if (std::any_of(names.begin(), names.end(), is_number)) {
      throw Error(in_quotes(*word) +
                  " stands among symbols that are numbers; remove it, or if it is a header call the columns meaning "
                  "and message");
    }
    language.symbol_names = names_;
    return;
  }
  std::vector<double> values;
  for (const std::string& name : names) values.push_back(to_real(name).value_or(0));
  const Message symbols = padded_message(values);
  for (Utterance& said : language.utterances) {
    for (int& symbol : said.message) symbol = symbols[symbol - 1];
  }
}

int to_symbol(double value) {
  if (!(value >= 0 && value < 0x1p31 - 1 && value == std::floor(value)))
    throw Error(fmt::format("{} is not a symbol: a whole number from 0", value));
  return static_cast<int>(value);
}

RawDump read_raw_dump(Stream& stream, bool is_counts) {
  return with_file_name(stream, [&] { return is_counts ? read_word_counts(stream, true) : read_by_content(stream); });
}

}  // namespace wordlaws
