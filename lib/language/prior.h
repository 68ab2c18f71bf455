// Fixed priors over messages (Ueda). Each is a distribution over lengths, shared equally among the messages of a
// length. Everything is in logarithms, since 40 symbols and 1,000 positions make 10^1590 messages.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace wordlaws {

enum class FinalEos { kForced, kFree };
inline constexpr std::array<std::string_view, 2> kFinalEos{"forced", "free"};

// The alphabet and the longest length both count EOS.
struct MessageSpace {
  int alphabet, max_length;
  FinalEos final_eos;
  bool has_eos = true;  // Without one, every message has the longest length, and its last symbol is free.

  // Returns the number of positions that a sender chooses.
  int chosen() const { return max_length - (final_eos == FinalEos::kForced ? 1 : 0); }
  // Returns the log of n_l = (A − 1)^(l − 1), times A at l = T if the last symbol is free.
  double log_count(int length) const;
  double log_size() const;
  // So many symbols let a message go on.
  int letters() const { return alphabet - (has_eos ? 1 : 0); }
};

class FixedPrior {
 public:
  // The name is uniform, monkey, intermediate:ETA, penalty:ALPHA or gamma:K,LAMBDA; any other throws UsageError.
  FixedPrior(const std::string& name, const MessageSpace& space);

  const std::string& name() const { return name_; }
  // Returns α = log(A − η), the length penalty with the same gradient. The gamma prior has none.
  std::optional<double> length_penalty() const { return penalty_; }
  std::optional<double> eta() const;

  double log_length(int length) const { return log_lengths_[length - 1]; }
  double log_message(int length) const { return log_length(length) - space_.log_count(length); }

  // This is the same distribution a symbol at a time: by position, the log-probability of EOS and of each other symbol.
  struct Steps {
    std::vector<float> stop, go;
  };
  Steps steps() const;

 private:
  std::string name_;
  MessageSpace space_;
  std::optional<double> penalty_;
  std::vector<double> log_lengths_;
};

}  // namespace wordlaws
