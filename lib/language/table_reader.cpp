#include "language/table_reader.h"

#include <unicode/utf8.h>

#include "core/parse.h"
#include "io/tokens.h"
#include "language/dump.h"

namespace wordlaws {
namespace {

// Values joined by commas, as our table has them, from any list of them.
std::string listed(std::string_view text) {
  if (text == "NA") return "";
  const bool has_commas = text.find(',') != std::string_view::npos;
  const bool is_numeric = text.find_first_not_of("0123456789 ,[]()") == std::string_view::npos;
  if (text.starts_with('[') || (is_numeric && text.starts_with('('))) text = text.substr(1, text.size() - 2);
  std::string values;
  for (const std::string_view value : split(text, has_commas || !is_numeric ? ',' : ' ')) {
    if (!trimmed(value).empty()) values += (values.empty() ? "" : ",") + std::string(trimmed(value));
  }
  return values;
}

// A word is a message of its characters.
RawDump read_word_counts(RecordReader& table) {
  Language language{{}, std::nullopt, {""}};
  std::unordered_map<std::string, int> symbols;
  while (table.next()) {
    const std::string_view token = table.text(2);
    Utterance& said = language.utterances.emplace_back(Utterance{"", {}, weight_in(table, 1)});
    for (std::size_t at = 0, size = 0; at < token.size(); at += size) {
      size = 1 + U8_COUNT_TRAIL_BYTES(token[at]);
      const auto [entry, is_new] =
          symbols.try_emplace(std::string(token.substr(at, size)), static_cast<int>(language.symbol_names.size()));
      if (is_new) language.symbol_names.push_back(entry->first);
      said.message.push_back(entry->second);
    }
  }
  return {"rankfreq table", RawDump::kStated, Weighting::kAuto, {std::move(language)}};
}

class MessageTable {
 public:
  explicit MessageTable(RecordReader& table) : table_(table) {
    table.take_header();
    has_header_ = table.column("message").has_value();
    message_ = table.column("message").value_or(1);
    if (!has_header_ && table.fields().size() != 2)
      throw table.fault("expected a header with a column called message, or two columns: meaning and message");
    if (!has_header_ && table.fields()[1].find_first_of("0123456789 ") == std::string::npos) {
      throw table.fault("if this is a header, call its columns meaning and message; if not, add one");
    }
    meaning_ = has_header_ ? first_of({"meaning", "input"}) : 0;
    guess_ = first_of({"guess", "output"});
    weight_ = first_of({"weight", "count", "frequency", "probability"});
    split_ = table.column("split");
    right_ = table.column("right");
    log_prior_ = table.column("log_prior");
    eos_ = table.column("eos");
  }

  RawDump read() {
    if (!has_header_) add_row();
    while (table_.next()) add_row();
    symbols_.finish(language_);
    const bool is_ours = split_ && weight_ && right_;
    return {is_ours ? "language table" : "table of messages",
            is_ours || eos_ ? RawDump::kStated : RawDump::kByPlace,
            weight_ ? Weighting::kAuto : Weighting::kUniform,
            {std::move(language_)}};
  }

 private:
  using Column = std::optional<std::size_t>;

  Column first_of(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) {
      if (const Column column = table_.column(name)) return column;
    }
    return std::nullopt;
  }
  std::string_view field(const Column& column) const {
    return column ? std::string_view(table_.fields()[*column]) : "NA";
  }

  void add_row() {
    Utterance said{listed(field(meaning_)), symbols_.read(field(message_)), weight_ ? weight_in(table_, *weight_) : 1,
                   split_ && is_test_in(table_, *split_), listed(field(guess_))};
    if (said.message.empty()) throw table_.fault("an empty message");
    if (const std::string_view right = field(right_); right != "NA" && !right.empty()) {
      const bool is_true = right == "1" || right == "true" || right == "True" || right == "TRUE";
      if (!is_true && right != "0" && right != "false" && right != "False" && right != "FALSE")
        throw table_.fault("right is " + in_quotes(right) + ", not 1 or 0");
      said.right = is_true;
    } else if (!said.guess.empty() && !said.meaning.empty()) {
      said.right = said.guess == said.meaning;
    }
    std::string_view log_prior = field(log_prior_);
    if (log_prior != "NA" && !(said.log_prior = to_real(log_prior)))
      throw table_.fault("log_prior is " + in_quotes(log_prior) + ", not a number");
    if (eos_)
      language_.eos =
          field(eos_) == "none" ? std::nullopt : std::optional(to_symbol(to_real(field(eos_)).value_or(-1)));
    language_.utterances.push_back(std::move(said));
  }

  RecordReader& table_;
  bool has_header_;
  Column message_, meaning_, guess_, weight_, split_, right_, log_prior_, eos_;
  SymbolReader symbols_;
  Language language_;
};

}  // namespace

double weight_in(const RecordReader& table, std::size_t column) {
  const std::string& text = table.fields()[column];
  const auto weight = to_real(text);
  if (!weight || *weight < 0 || *weight > 1e100)
    throw table.fault("the weight " + in_quotes(text) + " is not a number of at least 0 with a decimal point");
  return *weight;
}

bool is_test_in(const RecordReader& table, std::size_t column) {
  const std::string& text = table.fields()[column];
  if (text != "train" && text != "test")
    throw table.fault("the split " + in_quotes(text) + " is neither train nor test");
  return text == "test";
}

RawDump read_message_table(Stream& stream) {
  RecordReader table(stream, /*quoted_tsv=*/!stream.peek(16).starts_with("rank\tcount\t"));
  if (!table.next()) return {};
  if (table.fields() != std::vector<std::string>{"rank", "count", "token"}) return MessageTable(table).read();
  table.take_header();
  return read_word_counts(table);
}

RawDump read_json_lines(Stream& stream) {
  if (trimmed(stream.peek(64)).starts_with('{')) {
    Stream table = table_from_json_lines(stream);
    return read_message_table(table);
  }
  LineReader lines(stream);
  SymbolReader symbols;
  Language language;
  while (const auto raw = lines.next()) {
    const std::string_view line = trimmed(*raw);
    if (line.empty()) continue;
    if (!line.starts_with('[') || !line.ends_with(']') ||
        line.find_first_not_of("0123456789-., ", 1) != line.size() - 1) {
      throw lines.fault(in_quotes(line) + " is not one JSON array of whole numbers");
    }
    language.utterances.push_back({"", symbols.read(line)});
  }
  symbols.finish(language);
  return {"JSON Lines", RawDump::kUsuallySymbol, Weighting::kUniform, {std::move(language)}};
}

RawDump read_symbol_lines(Stream& stream) {
  if (looks_like_prose(stream))
    throw Error("this looks like prose; for a human language, give msgstats the table of tokenize | rankfreq");
  LineReader lines(stream);
  SymbolReader symbols;
  Language language;
  while (const auto line = lines.next()) {
    if (Message message = symbols.read(*line); !message.empty())
      language.utterances.push_back({"", std::move(message)});
  }
  symbols.finish(language);
  return {"lines of symbols", RawDump::kUsuallySymbol, Weighting::kUniform, {std::move(language)}};
}

}  // namespace wordlaws
