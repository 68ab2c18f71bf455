#include "language/dumps/egg_arrays.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "language/dumps/dump.h"

namespace wordlaws {
namespace {

// Returns whether each run of `size` values is a distribution, as one-hot vectors and Gumbel-Softmax's relaxed ones
// are.
bool holds_distributions(const Array& array, std::size_t size) {
  for (auto at = array.values.begin(); at != array.values.end(); at += size) {
    if (*std::min_element(at, at + size) < 0 || !(std::abs(std::accumulate(at, at + size, 0.0) - 1) < 1e-3))
      return false;
  }
  return true;
}

bool holds_values(const Array& array) {
  return !array.values.empty() && array.row_size() <= 64 &&
         std::all_of(array.values.begin(), array.values.end(),
                     [](double value) { return value >= 0 && value < 1e6 && value == std::floor(value); });
}

// With a guess at every step, the one at the first EOS counts.
std::span<const double> final_scores(const Array& outputs, std::size_t row, const Message& message) {
  if (outputs.values.empty()) return {};
  if (outputs.shape.size() != 3 || outputs.shape[1] != message.size()) return outputs.row(row);
  const auto step =
      std::min<std::size_t>(std::find(message.begin(), message.end(), 0) - message.begin(), message.size() - 1);
  return outputs.row(row).subspan(step * outputs.shape[2], outputs.shape[2]);
}

}  // namespace

std::vector<int> winners(std::span<const double> scores, std::size_t block) {
  std::vector<int> places;
  for (; scores.size() >= block; scores = scores.subspan(block))
    places.push_back(static_cast<int>(std::max_element(scores.begin(), scores.begin() + block) - scores.begin()));
  return places;
}

std::size_t one_hot_block(const Array& inputs) {
  const std::size_t ones = inputs.values.empty() ? 0 : std::count(inputs.row(0).begin(), inputs.row(0).end(), 1);
  if (ones == 0 || inputs.row_size() % ones != 0) return 0;
  const std::size_t block = inputs.row_size() / ones;
  for (auto at = inputs.values.begin(); at != inputs.values.end(); at += block) {
    if (std::count(at, at + block, 1) != 1 || static_cast<std::size_t>(std::count(at, at + block, 0)) != block - 1)
      return 0;
  }
  return block;
}

Message padded_message(std::span<const double> symbols) {
  Message message;
  for (const double symbol : symbols) message.push_back(symbol == -1 ? -1 : to_symbol(symbol));
  return message;
}

Language language_from(const EggArrays& arrays) {
  const auto& [inputs, labels, messages, outputs, accuracy] = arrays;
  if (messages.values.empty() || messages.shape.empty() || messages.shape.size() > 3)
    throw Error("there is no table of messages");
  for (const Array* array : {&inputs, &labels, &outputs, &accuracy}) {
    if (!array->values.empty() && array->rows() != messages.rows())
      throw Error("its inputs, labels, messages and outputs differ in number");
  }
  const std::size_t block = one_hot_block(inputs);
  const bool has_verdicts =
      accuracy.row_size() == 1 && std::all_of(accuracy.values.begin(), accuracy.values.end(),
                                              [](double value) { return value == 0 || value == 1; });
  const bool has_values = holds_values(inputs);
  Language language;
  const std::size_t width = messages.shape.back();
  const bool has_vectors =
      messages.shape.size() > 1 && width > (messages.shape.size() == 2 ? 2 : 1) && holds_distributions(messages, width);
  if (messages.shape.size() == 3 && width > 1 && !has_vectors)
    throw Error("its messages have three dimensions, but are not one-hot");
  if (has_vectors) language.alphabet = static_cast<int>(width);
  // A game of one symbol has no EOS.
  if (messages.shape.size() == (has_vectors ? 2 : 1)) language.eos.reset();
  for (std::size_t row = 0; row < messages.rows(); ++row) {
    Utterance said{"", has_vectors ? winners(messages.row(row), width) : padded_message(messages.row(row))};
    // One label may be only the target's place among distractors; several are the attributes.
    if (block > 0) {
      said.meaning = joined(winners(inputs.row(row), block));
    } else if (labels.row_size() > 1) {
      said.meaning = joined(padded_message(labels.row(row)));
    } else if (has_values) {
      said.meaning = joined(padded_message(inputs.row(row)));
    }
    const auto scores = final_scores(outputs, row, said.message);
    if (block > 0 && scores.size() == inputs.row_size()) {
      said.guess = joined(winners(scores, block));
      said.right = said.guess == said.meaning;
    } else if (has_verdicts) {
      said.right = accuracy.values[row] == 1;
    } else if (labels.row_size() == 1 && scores.size() > 1) {
      said.right = winners(scores, scores.size())[0] == labels.values[row];
    }
    language.utterances.push_back(std::move(said));
  }
  return language;
}

}  // namespace wordlaws
