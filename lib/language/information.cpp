#include "language/information.h"

#include <map>
#include <unordered_map>

#include "core/parallel.h"
#include "core/parse.h"
#include "stats/ranks.h"

namespace wordlaws {
namespace {

// Sums weights by key, in order of first use.
template <class Key>
class Tally {
 public:
  int add(const Key& key, double weight = 1) {
    const auto [entry, is_new] = places_.try_emplace(key, static_cast<int>(totals_.size()));
    if (is_new) totals_.push_back(0);
    totals_[entry->second] += weight;
    return entry->second;
  }
  double entropy() const { return entropy_of(totals_); }

 private:
  std::unordered_map<Key, int> places_;
  std::vector<double> totals_;
};

std::uint64_t pair_key(int a, int b) {
  return std::uint64_t{static_cast<std::uint32_t>(a)} << 32 | static_cast<std::uint32_t>(b);
}

double joint_entropy(const Variable& a, const Variable& b) {
  Tally<std::uint64_t> pairs;
  for (std::size_t i = 0; i < a.size(); ++i) pairs.add(pair_key(a[i], b[i]));
  return pairs.entropy();
}

// A variable's gap is its information on the attribute that it tells most of, less that on the runner-up, over its
// own entropy. Constant variables have none.
Estimate<double> mean_gap(std::size_t count, const std::function<Variable(std::size_t)>& variable_at,
                          const std::vector<Variable>& attributes) {
  std::vector<double> own_entropies;
  for (const Variable& attribute : attributes) own_entropies.push_back(joint_entropy(attribute, attribute));
  std::vector<std::optional<double>> gaps(count);
  parallel_for(count, [&](std::size_t i) {
    const Variable variable = variable_at(i);
    const double entropy = joint_entropy(variable, variable);
    if (entropy == 0) return;
    std::vector<double> told;
    for (std::size_t a = 0; a < attributes.size(); ++a)
      told.push_back(entropy + own_entropies[a] - joint_entropy(variable, attributes[a]));
    std::sort(told.rbegin(), told.rend());
    gaps[i] = (told[0] - told[1]) / entropy;
  });
  std::erase(gaps, std::nullopt);
  if (gaps.empty()) return Estimate<double>::missing("the messages do not vary");
  double mean = 0;
  for (const auto& gap : gaps) mean += gap.value_or(0) / static_cast<double>(gaps.size());
  return {mean, ""};
}

}  // namespace

Estimate<std::vector<Variable>> attributes_of(const Language& language) {
  using Result = Estimate<std::vector<Variable>>;
  if (!language.has_meanings()) return Result::missing("the dump has no meanings");
  const std::size_t width = split(language.utterances[0].meaning, ',').size();
  if (width < 2) return Result::missing("the meanings have only one attribute");
  std::vector<Variable> attributes(width);
  std::vector<Tally<std::string_view>> values(width);
  for (const Utterance& said : language.utterances) {
    const auto names = split(said.meaning, ',');
    if (names.size() != width) return Result::missing("the meanings differ in their number of attributes");
    for (std::size_t i = 0; i < width; ++i) attributes[i].push_back(values[i].add(names[i]));
  }
  return {std::move(attributes), ""};
}

std::vector<Variable> positions_of(const Language& language) {
  std::vector<Variable> positions;
  for (std::size_t row = 0; row < language.utterances.size(); ++row) {
    const Message& message = language.utterances[row].message;
    while (positions.size() < message.size())
      positions.emplace_back(language.utterances.size(), language.eos.value_or(-1));
    for (std::size_t i = 0; i < message.size(); ++i) positions[i][row] = message[i];
  }
  return positions;
}

double message_entropy(const Language& language) {
  const std::vector<int> numbers = message_numbers(language);
  std::vector<double> weights(numbers.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) weights[numbers[i]] += language.utterances[i].weight;
  return entropy_of(weights);
}

double symbol_entropy(const Language& language) {
  Tally<int> symbols;
  for (const Utterance& said : language.utterances) {
    for (const int symbol : language.symbols_of(said)) symbols.add(symbol, said.weight);
  }
  return symbols.entropy();
}

Estimate<double> mutual_information(const Language& language) {
  if (!language.has_meanings()) return Estimate<double>::missing("the dump has no meanings");
  const std::vector<int> numbers = message_numbers(language);
  Tally<std::string_view> meanings;
  Tally<std::uint64_t> pairs;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const Utterance& said = language.utterances[i];
    pairs.add(pair_key(meanings.add(said.meaning, said.weight), numbers[i]), said.weight);
  }
  return {std::max(0.0, meanings.entropy() - pairs.entropy() + message_entropy(language)), ""};
}

Estimate<double> positional_disentanglement(const Language& language, const std::vector<Variable>& attributes) {
  const std::vector<Variable> positions = positions_of(language);
  return mean_gap(
      positions.size(), [&](std::size_t i) { return positions[i]; }, attributes);
}

Estimate<double> bag_disentanglement(const Language& language, const std::vector<Variable>& attributes) {
  std::map<int, std::vector<std::size_t>> rows_by_symbol;
  for (std::size_t row = 0; row < language.utterances.size(); ++row) {
    for (const int symbol : language.utterances[row].message) rows_by_symbol[symbol].push_back(row);
  }
  rows_by_symbol.erase(language.eos.value_or(0));  // EGG drops 0 too, even where it is ordinary.
  std::vector<const std::vector<std::size_t>*> uses;
  for (const auto& entry : rows_by_symbol) uses.push_back(&entry.second);
  const auto counts_of = [&](std::size_t symbol) {
    Variable counts(language.utterances.size());
    for (const std::size_t row : *uses[symbol]) ++counts[row];
    return counts;
  };
  return mean_gap(uses.size(), counts_of, attributes);
}

}  // namespace wordlaws
