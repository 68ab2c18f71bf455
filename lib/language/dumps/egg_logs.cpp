// What EGG's channel game, basic_games and objects_game print.
#include <fmt/format.h>

#include "core/parse.h"
#include "language/dumps/dump.h"
#include "language/dumps/egg_arrays.h"

namespace wordlaws {
namespace {

// Returns the value of NAME=VALUE in the line that argparse prints.
std::string_view argument(std::string_view line, std::string_view name) {
  for (const char* before : {" ", "("}) {
    const std::size_t at = line.find(fmt::format("{}{}=", before, name));
    if (at == std::string_view::npos) continue;
    const std::string_view rest = line.substr(at + name.size() + 2);
    return rest.starts_with('\'') ? rest.substr(1, rest.find('\'', 1) - 1) : rest.substr(0, rest.find_first_of(",)"));
  }
  return {};
}

std::optional<int> count_argument(std::string_view line, std::string_view name) {
  const auto value = to_real(argument(line, name));
  return value && *value >= 1 && *value <= 1 << 24 ? std::optional(static_cast<int>(*value)) : std::nullopt;
}

// Reads a line such as "input: 2 -> message: 25,25,0 -> output: 2".
Utterance channel_record(std::string_view line) {
  const auto parts = split(line, ':');
  const auto value = [&](std::size_t i, std::string_view ending) {
    if (parts.size() != 4 || !parts[i].ends_with(ending)) throw Error("a record is truncated or malformed");
    std::vector<double> numbers;
    for (const std::string_view text : split(parts[i].substr(0, parts[i].size() - ending.size()), ',')) {
      if (!to_real(trimmed(text))) throw Error("a record is truncated or malformed");
      numbers.push_back(to_real(trimmed(text)).value_or(0));
    }
    return padded_message(numbers);
  };
  Utterance said{joined(value(1, "-> message")), value(2, "-> output"), 1, false, joined(value(3, ""))};
  said.right = said.guess == said.meaning;
  return said;
}

// Reads nested lists, a level at a time.
Array array_of(const Json& lists) {
  Array array;
  std::vector<const Json*> level{&lists};
  while (!level.empty() && std::holds_alternative<Json::Array>(level[0]->value())) {
    array.shape.push_back(level[0]->array().size());
    std::vector<const Json*> inner;
    for (const Json* list : level) {
      if (list->array().size() != array.shape.back()) throw Error("its rows differ in shape");
      for (const Json& item : list->array()) inner.push_back(&item);
    }
    level = std::move(inner);
  }
  for (const Json* number : level) array.values.push_back(number->real());
  return array;
}

}  // namespace

RawDump read_channel_log(Stream& stream) {
  RawDump dump{"EGG channel log", RawDump::kStated, Weighting::kZipf};
  LineReader lines(stream);
  std::string arguments;
  bool trained = false;
  while (const auto line = lines.next()) {
    if (line->starts_with("Namespace(")) arguments = *line;
    trained = trained || line->starts_with("Epoch:") || line->contains("\"loss\"");
    if (!trimmed(*line).starts_with("input: ")) continue;
    try {
      Utterance said = channel_record(trimmed(*line));
      if (said.meaning == "0")
        dump.languages.push_back(
            {{}, 0, {}, count_argument(arguments, "vocab_size"), count_argument(arguments, "max_len")});
      if (dump.languages.empty() || said.meaning != std::to_string(dump.languages.back().utterances.size()))
        throw Error("the inputs do not count up from 0");
      dump.languages.back().utterances.push_back(std::move(said));
    } catch (const Error& error) {
      throw lines.fault(error.what());
    }
  }
  if (dump.languages.empty()) return dump;
  const std::size_t size = dump.languages.back().utterances.size();
  if (const std::size_t whole = count_argument(arguments, "n_features").value_or(dump.languages[0].utterances.size());
      size < whole) {
    throw lines.fault(
        fmt::format("the last dump stops after {} of {} inputs; remove it, or copy the log again", size, whole));
  }
  // A run that only evaluates saved weights prints the default of `probs`, which says nothing of their training.
  const auto probabilities = split(argument(arguments, "probs"), ',');
  if (probabilities[0] == "uniform" && trained) dump.weighting = Weighting::kUniform;
  if (probabilities.size() < 2) return dump;
  dump.weighting = Weighting::kAuto;
  for (Language& language : dump.languages) {
    for (std::size_t i = 0; i < language.utterances.size(); ++i) {
      const auto weight = i < probabilities.size() ? to_real(trimmed(probabilities[i])) : std::nullopt;
      if (!weight || *weight < 0 || *weight > 1e100) throw Error("probs does not give each input a weight");
      language.utterances[i].weight = *weight;
    }
  }
  return dump;
}

// A line is "TARGET -> CANDIDATE; CANDIDATE -> MESSAGE -> CHOICE (label=PLACE)".
RawDump read_objects_game(Stream& stream) {
  LineReader lines(stream);
  Language language;
  while (const auto line = lines.next()) {
    if (line->starts_with("Namespace(")) language.alphabet = count_argument(*line, "vocab_size");
    if (!line->contains(" -> ") || line->starts_with("Namespace(")) continue;
    const auto parts = split(*line, '>');
    const auto numbers = [&](std::size_t i) {
      std::vector<double> values;
      for (const std::string_view item : list_items(parts[i].substr(0, parts[i].size() - 1))) {
        const auto value = to_real(item.substr(item.find('=') + 1));
        if (!value) throw Error("a record is truncated or malformed");
        values.push_back(*value);
      }
      return padded_message(values);
    };
    try {
      if (parts.size() != 4 || !trimmed(*line).ends_with(')') || numbers(3).size() != 2)
        throw Error("a record is truncated or malformed");
      Utterance& said = language.utterances.emplace_back(Utterance{joined(numbers(0)), numbers(2)});
      said.right = numbers(3)[0] == numbers(3)[1];
    } catch (const Error& error) {
      throw lines.fault(error.what());
    }
  }
  return {"EGG objects_game output", RawDump::kStated, Weighting::kUniform, {std::move(language)}};
}

RawDump read_basic_games(Stream& stream) {
  RawDump dump{"EGG basic_games output"};
  LineReader lines(stream);
  EggArrays arrays;
  std::optional<int> alphabet;
  Array* heading = nullptr;
  bool is_open = false;
  while (const auto raw = lines.next()) {
    const std::string_view line = trimmed(*raw);
    if (line.empty()) continue;
    if (heading == nullptr) {
      if (line.starts_with("Namespace(")) alphabet = count_argument(line, "vocab_size");
      heading = line == "INPUTS"     ? &arrays.inputs
                : line == "LABELS"   ? &arrays.labels
                : line == "MESSAGES" ? &arrays.messages
                : line == "OUTPUTS"  ? &arrays.outputs
                                     : nullptr;
      is_open = is_open || heading != nullptr;
      continue;
    }
    try {
      *heading = array_of(Json::parse(line));
      if (std::exchange(heading, nullptr) != &arrays.outputs) continue;
      Language& language = dump.languages.emplace_back(language_from(std::exchange(arrays, {})));
      if (alphabet) language.alphabet = alphabet;
      is_open = false;
    } catch (const Error& error) {
      throw lines.fault(error.what());
    }
  }
  if (is_open) throw lines.fault("the file ends before the OUTPUTS of its last dump");
  return dump;
}

}  // namespace wordlaws
