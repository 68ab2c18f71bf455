#include "language/dumps/message_table.h"

#include <fmt/format.h>

#include "core/parse.h"
#include "io/count_list.h"
#include "language/dumps/dump.h"
#include "language/dumps/egg_arrays.h"
#include "text/formats/tokens.h"

namespace wordlaws {
namespace {

// Values joined by commas, as our table has them, from any list of them.
std::string listed(std::string_view text) {
  if (text == "NA") return "";
  std::string values;
  const auto items = list_items(text);
  const bool is_numeric =
      std::all_of(items.begin(), items.end(), [](std::string_view item) { return to_real(item).has_value(); });
  for (const std::string_view value : is_numeric || text.starts_with('[') ? items : split(text, ',')) {
    values += (values.empty() ? "" : ",") +
              (is_numeric ? fmt::format("{}", to_real(value).value_or(0)) : std::string(trimmed(value)));
  }
  return values;
}

// Meanings that are all two or more one-hot blocks become the blocks' values.
void decode_one_hot(Language& language) {
  Array inputs{{language.utterances.size(), split(language.utterances[0].meaning, ',').size()}, {}};
  for (const Utterance& said : language.utterances) {
    for (const std::string_view value : split(said.meaning, ',')) inputs.values.push_back(to_real(value).value_or(-1));
    if (!said.guess.empty() || inputs.values.size() % inputs.shape[1] != 0) return;
  }
  const std::size_t block = inputs.values.size() == inputs.shape[0] * inputs.shape[1] ? one_hot_block(inputs) : 0;
  for (std::size_t i = 0; block > 2 && i < inputs.rows(); ++i)
    language.utterances[i].meaning = joined(winners(inputs.row(i), block));
}

class MessageTable {
 public:
  explicit MessageTable(TableReader& table) : table_(table) {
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
    symbols_ = SymbolReader(is_ours());
  }

  RawDump read() {
    if (!has_header_) add_row();
    // Tables may be joined.
    if (has_header_) table_.pass_over(table_.header());
    while (table_.next()) add_row();
    symbols_.finish(language_);
    auto& all = language_.utterances;
    if (!is_ours() && !all.empty()) decode_one_hot(language_);
    // In our table NA is missing only if it is everywhere, since a user may have called a meaning that.
    for (std::string Utterance::* text : {&Utterance::meaning, &Utterance::guess}) {
      const bool is_missing =
          std::all_of(all.begin(), all.end(), [&](const Utterance& said) { return said.*text == "NA"; });
      for (std::size_t i = 0; is_missing && i < all.size(); ++i) (all[i].*text).clear();
    }
    return {is_ours() ? "language table" : "table of messages",
            is_ours() || eos_ ? RawDump::kStated : RawDump::kByPlace,
            weight_ ? Weighting::kAuto : Weighting::kUniform,
            {std::move(language_)}};
  }

 private:
  using Column = std::optional<std::size_t>;

  Column first_of(std::initializer_list<std::string_view> names) const { return table_.column_among(names); }
  std::string_view field(const Column& column) const {
    return column ? std::string_view(table_.fields()[*column]) : "NA";
  }

  bool is_ours() const { return split_ && weight_ && right_; }
  std::string values_in(const Column& column) const {
    return is_ours() && column ? std::string(table_.text(*column)) : listed(field(column));
  }

  void add_row() {
    Utterance said{values_in(meaning_), symbols_.read(field(message_)), weight_ ? weight_in(table_, *weight_) : 1,
                   split_ && is_test_in(table_, *split_), values_in(guess_)};
    if (said.message.empty() && !is_ours()) throw table_.fault("an empty message");
    if (const std::string_view right = field(right_); right != "NA" && !right.empty()) {
      const bool is_true = to_real(right) == 1 || right == "true" || right == "True" || right == "TRUE";
      if (!is_true && to_real(right) != 0 && right != "false" && right != "False" && right != "FALSE")
        throw table_.fault("right is " + in_quotes(right) + ", not 1 or 0");
      said.right = is_true;
    } else if (!is_ours() && !said.guess.empty() && !said.meaning.empty()) {
      said.right = said.guess == said.meaning;
    }
    std::string_view log_prior = field(log_prior_);
    if (log_prior != "NA") {
      said.log_prior = to_real(log_prior);
      if (!said.log_prior) throw table_.fault("log_prior is " + in_quotes(log_prior) + ", not a number");
    }
    if (eos_)
      language_.eos =
          field(eos_) == "none" ? std::nullopt : std::optional(to_symbol(to_real(field(eos_)).value_or(-1)));
    language_.utterances.push_back(std::move(said));
  }

  TableReader& table_;
  bool has_header_;
  Column message_, meaning_, guess_, weight_, split_, right_, log_prior_, eos_;
  SymbolReader symbols_;
  Language language_;
};

}  // namespace

double weight_in(const TableReader& table, std::size_t column) {
  const std::string& text = table.fields()[column];
  const auto weight = to_real(text);
  if (!weight || *weight < 0 || *weight > 1e100)
    throw table.fault("the weight " + in_quotes(text) + " is not a number of at least 0 with a decimal point");
  return *weight;
}

bool is_test_in(const TableReader& table, std::size_t column) {
  const std::string& text = table.fields()[column];
  if (text != "train" && text != "test")
    throw table.fault("the split " + in_quotes(text) + " is neither train nor test");
  return text == "test";
}

RawDump read_message_table(Stream& stream) {
  TableReader table(stream, {.quotes_tsv = !begins_with_columns(stream, kLanguageColumns)});
  table.pass_titles(std::array<std::string_view, 1>{"message"});
  return table.next() ? MessageTable(table).read() : RawDump();
}

// CSAR's layout has a list of symbols and then a list of the meaning's parts, perhaps both in a third.
RawDump read_json_pairs(Stream& stream) {
  LineReader lines(stream);
  SymbolReader symbols;
  Language language;
  while (const auto line = lines.next()) {
    if (trimmed(*line).empty()) continue;
    const std::size_t end = line->find(']'), second = line->find('[', end);
    if (second == std::string_view::npos || !trimmed(*line).ends_with(']'))
      throw lines.fault(in_quotes(*line) + " is not a list of symbols and a list of the meaning's parts");
    language.utterances.push_back({listed(line->substr(second)), symbols.read(line->substr(0, end + 1))});
  }
  symbols.finish(language);
  return {"pairs of JSON lists", RawDump::kByPlace, Weighting::kUniform, {std::move(language)}};
}

RawDump read_json_lines(Stream& stream) {
  if (trimmed(stream.peek(64)).starts_with('{')) {
    Stream table = table_from_json_lines(stream);
    return begins_with_columns(table, kCountColumns) ? read_word_counts(table, /*vouches=*/true)
                                                     : read_message_table(table);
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
    if (line->starts_with('#')) continue;  // This is numpy.savetxt's header.
    if (Message message = symbols.read(*line); !message.empty())
      language.utterances.push_back({"", std::move(message)});
  }
  symbols.finish(language);
  return {"lines of symbols", RawDump::kUsuallySymbol, Weighting::kUniform, {std::move(language)}};
}

}  // namespace wordlaws
