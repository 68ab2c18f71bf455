#include "language/collisions.h"

#include <fmt/format.h>

#include <atomic>
#include <boost/random/binomial_distribution.hpp>
#include <map>

#include "core/context.h"
#include "core/parallel.h"
#include "core/sampling.h"
#include "stats/ranks.h"

namespace wordlaws {
namespace {

// These tokens have the same symbols so far. The group stands for so many `copies`, since not all are followed.
struct Group {
  std::uint64_t tokens;
  double copies;
};

// Types random strings a symbol at a time. A token that is alone stays so, and needs no more symbols.
class Typist {
 public:
  Typist(std::span<const double> totals, RandomStream bits) : totals_(totals), bits_(bits), counts_(totals.size()) {}

  // Returns how many different strings occur once, twice and so on.
  std::map<std::uint64_t, double> spectrum(std::uint64_t tokens, std::size_t symbols) {
    // Among very many tokens, small groups are followed with a chance in proportion to their size.
    constexpr double kMostGroups = 1 << 16;
    const double surely_followed = static_cast<double>(tokens) / kMostGroups;
    double singles = 0;
    std::vector<Group> groups{{tokens, 1}}, next;
    for (std::size_t position = 0; position < symbols && !groups.empty(); ++position) {
      for (const Group& group : groups) {
        split(group.tokens, [&](std::uint64_t count) {
          const double chance = std::min(1.0, static_cast<double>(count) * group.copies / surely_followed);
          if (count == 1) {
            singles += group.copies;
          } else if (chance == 1 || unit_interval(bits_()) < chance) {
            next.push_back({count, group.copies / chance});
          }
        });
      }
      groups.swap(next);
      next.clear();
    }
    std::map<std::uint64_t, double> types;
    if (singles > 0) types[1] = singles;
    for (const Group& group : groups) types[group.tokens] += group.copies;
    return types;
  }

 private:
  // Draws a symbol for each of so many tokens, and passes on how many have each symbol that occurs.
  template <class Take>
  void split(std::uint64_t tokens, const Take& take) {
    if (tokens > 4 * totals_.size()) return split_by_binomials(static_cast<std::int64_t>(tokens), take);
    for (std::uint64_t token = 0; token < tokens; ++token) {
      const std::size_t symbol = pick_weighted(totals_.data(), totals_.size(), bits_());
      if (counts_[symbol]++ == 0) drawn_.push_back(symbol);
    }
    for (const std::size_t symbol : drawn_) take(std::exchange(counts_[symbol], 0));
    drawn_.clear();
  }

  template <class Take>
  void split_by_binomials(std::int64_t left, const Take& take) {
    for (std::size_t symbol = totals_.size() - 1; symbol > 0 && left > 0; --symbol) {
      const double share = 1 - totals_[symbol - 1] / totals_[symbol];
      const std::int64_t count = boost::random::binomial_distribution<std::int64_t>(left, share)(bits_);
      if (count > 0) take(static_cast<std::uint64_t>(count));
      left -= count;
    }
    if (left > 0) take(static_cast<std::uint64_t>(left));
  }

  std::span<const double> totals_;  // These are the running totals of the symbols' weights.
  RandomStream bits_;
  std::vector<std::uint64_t> counts_;
  std::vector<std::size_t> drawn_;
};

}  // namespace

std::vector<double> chance_correlations(const Language& language, std::uint64_t tokens, std::size_t draws,
                                        std::uint64_t seed) {
  std::map<int, double> by_symbol;
  std::map<std::pair<std::size_t, std::size_t>, double> by_shape;  // A shape is a length with and without EOS.
  for (const Utterance& said : language.utterances) {
    if (said.weight == 0) continue;
    for (const int symbol : language.symbols_of(said)) by_symbol[symbol] += said.weight;
    by_shape[{said.message.size(), language.symbols_of(said).size()}] += said.weight * static_cast<double>(tokens);
  }
  std::vector<double> totals, correlations(draws);
  totals.reserve(by_symbol.size());
  for (const auto& [symbol, weight] : by_symbol) totals.push_back((totals.empty() ? 0 : totals.back()) + weight);
  std::atomic<std::size_t> done = 0;
  parallel_for(draws, [&](std::size_t draw) {
    Typist typist(totals, RandomStream(Random(seed, Purpose::kRedrawing), draw));
    std::vector<double> counts, lengths, types;
    for (const auto& [shape, amount] : by_shape) {
      for (const auto& [count, of_count] : typist.spectrum(std::llround(amount), shape.second)) {
        counts.push_back(static_cast<double>(count));
        lengths.push_back(static_cast<double>(shape.first));
        types.push_back(of_count);
      }
    }
    correlations[draw] = rank_correlation(counts, lengths, types).value_or(0);
    ++done;
    progress([&] { return fmt::format("{} of {} samples of random strings", done.load(), draws); });
  });
  return correlations;
}

}  // namespace wordlaws
