// A language: what is said for each meaning, and how it is understood.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/table.h"

namespace wordlaws {

using Message = std::vector<int>;

struct Utterance {
  std::string meaning;  // Its values are joined by commas. It is empty if a dump has no meanings.
  Message message;      // It runs through its first EOS.
  double weight = 1;
  bool is_test = false;
  std::string guess{};
  std::optional<bool> right{};
  std::optional<double> log_prior{};
  double sender_entropy = 0;  // It is the mean over the positions, in nats, and known only while training.
};

struct Language {
  std::vector<Utterance> utterances;
  std::optional<int> eos = 0;
  std::vector<std::string> symbol_names{};      // They are by symbol, and empty if the symbols are numbers.
  std::optional<int> alphabet{}, max_length{};  // They are set where the source states them.
  // A word list counts the tokens of each message, whereas a sample has a row for each.
  std::optional<std::uint64_t> listed_tokens{};

  bool has_split() const;
  bool has_meanings() const { return !utterances[0].meaning.empty(); }
  std::string text_of(std::span<const int> symbols) const;
  // The result has no EOS.
  std::span<const int> symbols_of(const Utterance& utterance) const;
};

std::string joined(std::span<const int> symbols);

// The language table may have more columns after these.
inline constexpr std::array<std::string_view, 6> kLanguageColumns{"meaning", "split", "weight",
                                                                  "message", "guess", "right"};
// It refers to `language`, which must outlive it.
Table language_table(const Language& language);

// Means over some of a language's utterances. Those of what it lacks are missing.
struct Averages {
  std::size_t count = 0;
  double length = 0, sender_entropy = 0;
  std::optional<double> accuracy, log_prior;
};
// A run has learnt if its plain accuracy on the training meanings reaches this.
inline constexpr double kLearntAccuracy = 0.9;

enum class Part { kAll, kTrain, kTest };
inline constexpr std::array<std::string_view, 3> kParts{"all", "train", "test"};
Averages averages_of(std::span<const Utterance> utterances, Part part, bool weighted);

// Numbers the different messages from 0, and gives each utterance's.
std::vector<int> message_numbers(const Language& language);
std::size_t count_distinct_messages(const Language& language);

}  // namespace wordlaws
