#include "language/information.h"

#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>

#include "core/parallel.h"
#include "core/parse.h"
#include "stats/ranks.h"

namespace wordlaws {
namespace {

double weighted_log(double count) { return count > 0 ? count * std::log2(count) : 0; }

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
  double weighted_logs() const {
    return std::transform_reduce(totals_.begin(), totals_.end(), 0.0, std::plus<>(), weighted_log);
  }

 private:
  std::unordered_map<Key, int> places_;
  std::vector<double> totals_;
};

std::uint64_t pair_key(int a, int b) {
  return std::uint64_t{static_cast<std::uint32_t>(a)} << 32 | static_cast<std::uint32_t>(b);
}

// It lists the utterances in which a variable has any but its usual value, so that a long message or a large alphabet
// costs no more than its symbols.
struct Exception {
  std::size_t row;
  int value;
};
using SparseVariable = std::vector<Exception>;

// Both of these are in bits for all the rows together.
double total_entropy(const SparseVariable& variable, double rows) {
  Tally<int> values;
  for (const Exception& each : variable) values.add(each.value);
  return weighted_log(rows) - weighted_log(rows - static_cast<double>(variable.size())) - values.weighted_logs();
}

// The attribute's values that have no exception leave nothing uncertain.
double entropy_given(const SparseVariable& variable, const Variable& attribute, std::span<const double> value_counts) {
  Tally<std::uint64_t> cells;
  std::map<int, double> exceptions;
  for (const Exception& each : variable) {
    cells.add(pair_key(each.value, attribute[each.row]));
    ++exceptions[attribute[each.row]];
  }
  double sum = -cells.weighted_logs();
  for (const auto& [value, count] : exceptions)
    sum += weighted_log(value_counts[value]) - weighted_log(value_counts[value] - count);
  return sum;
}

// A variable's gap is its information on the attribute that it tells most of, less that on the runner-up, over its
// own entropy. Constant variables have none.
Estimate<double> mean_gap(const std::vector<SparseVariable>& variables, const std::vector<Variable>& attributes) {
  const std::size_t rows = attributes[0].size();
  std::vector<std::vector<double>> value_counts;
  for (const Variable& attribute : attributes) {
    std::vector<double>& counts = value_counts.emplace_back(1 + *std::max_element(attribute.begin(), attribute.end()));
    for (const int value : attribute) ++counts[value];
  }
  std::vector<std::optional<double>> gaps(variables.size());
  parallel_ranges(variables.size(), 1 + variables.size() / 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const double entropy = total_entropy(variables[i], static_cast<double>(rows));
      if (entropy == 0) continue;
      std::vector<double> untold;
      for (std::size_t a = 0; a < attributes.size(); ++a)
        untold.push_back(entropy_given(variables[i], attributes[a], value_counts[a]));
      std::sort(untold.begin(), untold.end());
      gaps[i] = (untold[1] - untold[0]) / entropy;
    }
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

// After a message's end, a position holds EOS.
Estimate<double> positional_disentanglement(const Language& language, const std::vector<Variable>& attributes) {
  std::vector<SparseVariable> positions;
  for (std::size_t row = 0; row < language.utterances.size(); ++row) {
    const Message& message = language.utterances[row].message;
    positions.resize(std::max(positions.size(), message.size()));
    for (std::size_t i = 0; i < message.size(); ++i) {
      if (message[i] != language.eos) positions[i].push_back({row, message[i]});
    }
  }
  return mean_gap(positions, attributes);
}

Estimate<double> bag_disentanglement(const Language& language, const std::vector<Variable>& attributes) {
  std::map<int, SparseVariable> by_symbol;
  for (std::size_t row = 0; row < language.utterances.size(); ++row) {
    for (const int symbol : language.utterances[row].message) {
      SparseVariable& counts = by_symbol[symbol];
      if (counts.empty() || counts.back().row != row) counts.push_back({row, 0});
      ++counts.back().value;
    }
  }
  by_symbol.erase(language.eos.value_or(0));  // EGG drops 0 too, even where it is ordinary.
  std::vector<SparseVariable> counts;
  for (auto& entry : by_symbol) counts.push_back(std::move(entry.second));
  return mean_gap(counts, attributes);
}

}  // namespace wordlaws
