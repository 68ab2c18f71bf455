#include "language/language.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <unordered_map>

namespace wordlaws {

bool Language::has_split() const {
  return std::any_of(utterances.begin(), utterances.end(),
                     [](const Utterance& utterance) { return utterance.is_test; });
}

std::span<const int> Language::symbols_of(const Utterance& utterance) const {
  const Message& message = utterance.message;
  return {message.data(), message.size() - (!message.empty() && message.back() == eos ? 1 : 0)};
}

std::string joined(std::span<const int> symbols) { return fmt::format("{}", fmt::join(symbols, ",")); }

std::string Language::text_of(std::span<const int> symbols) const {
  if (symbol_names.empty()) return joined(symbols);
  std::string text;
  for (const int symbol : symbols) text += (text.empty() ? "" : ",") + symbol_names[symbol];
  return text;
}

Table language_table(const Language& language) {
  const bool has_prior = language.utterances[0].log_prior.has_value();
  Table table{column_names(kLanguageColumns), language.utterances.size(), nullptr};
  if (has_prior) table.columns.emplace_back("log_prior");
  // Without it a reader would cut these messages at 0.
  if (language.eos != 0) table.columns.emplace_back("eos");
  table.write_row = [&language, has_prior](std::size_t row, RowWriter& out) {
    const Utterance& said = language.utterances[row];
    const auto text_or_missing = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    out.cell(text_or_missing(said.meaning))
        .text(said.is_test ? "test" : "train")
        .cell(said.weight)
        .text(language.text_of(said.message));
    out.cell(text_or_missing(said.guess)).cell(said.right ? Json(*said.right ? 1U : 0U) : Json());
    if (has_prior) out.cell(said.log_prior);
    if (language.eos != 0) out.text(language.eos ? std::to_string(*language.eos) : "none");
  };
  return table;
}

Averages averages_of(std::span<const Utterance> utterances, Part part, bool weighted) {
  Averages averages;
  // With the extra digits, equal lengths have exactly that mean.
  long double total = 0, length = 0, right = 0, log_prior = 0, entropy = 0;
  bool has_right = true, has_prior = true;
  for (const Utterance& said : utterances) {
    if (part != Part::kAll && said.is_test != (part == Part::kTest)) continue;
    const double weight = weighted ? said.weight : 1;
    ++averages.count;
    total += weight;
    length += weight * static_cast<long double>(said.message.size());
    right += said.right.value_or(false) ? weight : 0;
    log_prior += weight * said.log_prior.value_or(0);
    entropy += weight * said.sender_entropy;
    has_right = has_right && said.right;
    has_prior = has_prior && said.log_prior;
  }
  if (total == 0) return {};
  averages.length = static_cast<double>(length / total);
  averages.sender_entropy = static_cast<double>(entropy / total);
  if (has_right) averages.accuracy = static_cast<double>(right / total);
  if (has_prior) averages.log_prior = static_cast<double>(log_prior / total);
  return averages;
}

std::vector<int> message_numbers(const Language& language) {
  std::unordered_map<std::string_view, int> known;
  std::vector<int> numbers;
  for (const Utterance& said : language.utterances) {
    const std::string_view bytes(reinterpret_cast<const char*>(said.message.data()), said.message.size() * sizeof(int));
    numbers.push_back(known.try_emplace(bytes, static_cast<int>(known.size())).first->second);
  }
  return numbers;
}

std::size_t count_distinct_messages(const Language& language) {
  const std::vector<int> numbers = message_numbers(language);
  return static_cast<std::size_t>(*std::max_element(numbers.begin(), numbers.end())) + 1;
}

}  // namespace wordlaws
