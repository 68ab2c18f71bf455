#include "language/dumps/dump.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "core/parse.h"
#include "io/encoding.h"
#include "language/dumps/egg_arrays.h"

namespace wordlaws {
namespace {

Message counting(std::size_t size) {
  Message numbers(size);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace

std::vector<std::string_view> list_items(std::string_view text) {
  constexpr std::string_view kSeparators = ", \t\r\n[]()";
  const bool is_python = text.find('[') != std::string_view::npos;
  std::vector<std::string_view> items;
  for (std::size_t at = 0; (at = text.find_first_not_of(kSeparators, at)) != std::string_view::npos;) {
    const std::string_view item = text.substr(at, text.find_first_of(kSeparators, at) - at);
    at += item.size();
    if (!is_python || (!text.substr(at).starts_with('(') && item.find('=') == std::string_view::npos))
      items.push_back(item);
  }
  return items;
}

Message SymbolReader::read(std::string_view text) {
  Message message;
  for (const std::string_view name : list_items(text)) {
    const auto [entry, is_new] = numbers_.try_emplace(std::string(name), static_cast<int>(names_.size()));
    if (is_new) names_.push_back(entry->first);
    message.push_back(entry->second);
  }
  return message;
}

void SymbolReader::finish(Language& language) const {
  const auto names = std::span(names_).subspan(1);
  const auto is_number = [](const std::string& name) { return to_real(name).has_value(); };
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

RawDump read_raw_dump(Stream& stream) {
  const std::string_view all = stream.peek_all();
  try {
    if (all.starts_with("\x93NUMPY")) return read_npy_messages(all);
    if (all.starts_with("PK\3\4")) return read_interaction(all);
    if (all.starts_with("\x80"))
      throw Error(
          "a bare pickle, or a PyTorch file from before version 1.6; save it again with torch.save or numpy.save");
    refuse_binary(stream);
    const auto has = [&](std::string_view phrase) { return all.find(phrase) != std::string_view::npos; };
    if (has(" -> message: ")) return read_channel_log(stream);
    if (has("\nMESSAGES") || has("\rMESSAGES")) return read_basic_games(stream);
    if (all.starts_with("Namespace("))
      throw Error("an EGG log with no messages; let the run end, or use --print_validation_events");
    const std::string_view text = trimmed(all), first = trimmed(text.substr(0, text.find_first_of("\r\n")));
    if (first.starts_with("[[") || first.starts_with("[{") || first == "[")
      throw Error("one JSON document; write a message a line, as JSON Lines");
    if (first.starts_with("0,1,2") && first == joined(counting(split(first, ',').size())))
      throw Error(
          "its first line may be the header that pandas gives columns; save it with header=False, or part its symbols "
          "by spaces");
    if (first.starts_with('#')) return read_symbol_lines(stream);
    if (first.starts_with('{') || (first.starts_with('[') && first.find(']') + 1 == first.size()))
      return read_json_lines(stream);
    // Numbers and commas alone are messages, as msgdump prints them.
    const bool is_listing = text.find_first_not_of("0123456789,\r\n") == std::string_view::npos;
    return (first.find_first_of("\t,;") != std::string_view::npos && !is_listing) || first == "message"
               ? read_message_table(stream)
               : read_symbol_lines(stream);
  } catch (const Error& error) {
    if (std::string_view(error.what()).starts_with(stream.name() + ":")) throw;
    throw Error(stream.name() + ": " + error.what());
  }
}

}  // namespace wordlaws
