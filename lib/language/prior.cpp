#include "language/prior.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/error.h"
#include "core/parse.h"

namespace wordlaws {
namespace {

constexpr double kLogZero = -std::numeric_limits<double>::infinity();

double log_add(double a, double b) { return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b))); }

}  // namespace

double MessageSpace::log_count(int length) const {
  return (length - 1) * std::log(alphabet - 1) +
         (length == max_length && final_eos == FinalEos::kFree ? std::log(alphabet) : 0);
}

double MessageSpace::log_size() const {
  if (!has_eos) return max_length * std::log(alphabet);
  double total = kLogZero;
  for (int length = 1; length <= max_length; ++length) total = log_add(total, log_count(length));
  return total;
}

FixedPrior::FixedPrior(const std::string& name, const MessageSpace& space) : name_(name), space_(space) {
  const auto parts = split(name, ':');
  std::vector<double> numbers;
  for (const std::string_view number : parts.size() == 2 ? split(parts[1], ',') : std::vector<std::string_view>())
    numbers.push_back(parse_real(number));
  const auto require = [&](bool holds, std::string_view what) {
    if (!holds) throw UsageError(fmt::format("the prior {} needs {}", in_quotes(name), what));
  };
  constexpr double kLargest = 100;
  if (name == "uniform" || name == "monkey") {
    penalty_ = name == "uniform" ? 0 : std::log(space.alphabet);
  } else if (parts[0] == "intermediate") {
    require(numbers.size() == 1 && numbers[0] >= 0 && numbers[0] <= space.alphabet - 1,
            fmt::format("an eta from 0 to {}", space.alphabet - 1));
    penalty_ = std::log(space.alphabet - numbers[0]);
  } else if (parts[0] == "penalty") {
    require(numbers.size() == 1 && numbers[0] >= 0 && numbers[0] <= kLargest, "an alpha from 0 to 100");
    penalty_ = numbers[0];
  } else {
    require(parts[0] == "gamma", "to be uniform, monkey, intermediate:ETA, penalty:ALPHA or gamma:K,LAMBDA");
    require(numbers.size() == 2 && std::min(numbers[0], numbers[1]) > 0 && std::max(numbers[0], numbers[1]) <= kLargest,
            "a k and a lambda above 0 and up to 100");
  }
  for (int length = 1; length <= space.max_length; ++length) {
    log_lengths_.push_back(penalty_ ? space.log_count(length) - *penalty_ * length
                                    : (numbers[0] - 1) * std::log(length) - numbers[1] * length);
  }
  const double log_total = std::accumulate(log_lengths_.begin(), log_lengths_.end(), kLogZero, log_add);
  for (double& log_p : log_lengths_) log_p -= log_total;
}

std::optional<double> FixedPrior::eta() const {
  if (!penalty_) return std::nullopt;
  return name_ == "monkey" ? 0 : space_.alphabet - std::exp(*penalty_);
}

FixedPrior::Steps FixedPrior::steps() const {
  Steps steps{std::vector<float>(log_lengths_.size()), std::vector<float>(log_lengths_.size())};
  double longer = log_lengths_.back();  // It is log P(a length beyond the position).
  if (space_.final_eos == FinalEos::kFree)
    steps.stop.back() = steps.go.back() = static_cast<float>(-std::log(space_.alphabet));
  for (int position = space_.max_length - 2; position >= 0; --position) {
    const double reached = log_add(longer, log_lengths_[position]);
    steps.stop[position] = static_cast<float>(log_lengths_[position] - reached);
    steps.go[position] = static_cast<float>(longer - reached - std::log(space_.alphabet - 1));
    longer = reached;
  }
  return steps;
}

}  // namespace wordlaws
