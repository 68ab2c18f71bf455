#include "language/topsim.h"

#include <fmt/core.h>

#include <atomic>
#include <numeric>
#include <unordered_map>

#include "core/context.h"
#include "core/parallel.h"
#include "core/sampling.h"
#include "stats/ranks.h"

namespace wordlaws {
namespace {

// Time grows with their square.
constexpr std::size_t kMostUnasked = 250'000;

// Returns a row for each different meaning and message, and how often it occurs.
std::vector<std::pair<std::size_t, std::uint64_t>> distinct_rows(const Language& language,
                                                                 const std::vector<Variable>& attributes,
                                                                 const TopsimOptions& options) {
  std::vector<std::size_t> rows(language.utterances.size());
  std::iota(rows.begin(), rows.end(), 0);
  if (options.rows > 0 && options.rows < rows.size()) {
    shuffle(std::span(rows), Random(options.seed, Purpose::kSample));
    rows.resize(options.rows);
  }
  const auto precedes = [&](std::size_t a, std::size_t b) {
    for (const Variable& attribute : attributes) {
      if (attribute[a] != attribute[b]) return attribute[a] < attribute[b];
    }
    return language.utterances[a].message < language.utterances[b].message;
  };
  std::sort(rows.begin(), rows.end(), precedes);
  std::vector<std::pair<std::size_t, std::uint64_t>> distinct;
  for (const std::size_t row : rows) {
    if (distinct.empty() || precedes(distinct.back().first, row)) distinct.emplace_back(row, 0);
    ++distinct.back().second;
  }
  return distinct;
}

PairProblem pose(const Language& language, const std::vector<Variable>& attributes, const TopsimOptions& options) {
  PairProblem problem{options.distance, std::vector<Variable>(attributes.size()), {}, {}, {}, 0};
  Language dense{{}, std::nullopt};
  std::unordered_map<int, int> numbers;
  const auto number_of = [&](int symbol) {
    return numbers.try_emplace(symbol, static_cast<int>(numbers.size())).first->second;
  };
  if (language.eos) dense.eos = number_of(*language.eos);
  for (const auto& [row, copies] : distinct_rows(language, attributes, options)) {
    for (std::size_t i = 0; i < attributes.size(); ++i) problem.attributes[i].push_back(attributes[i][row]);
    problem.copies.push_back(copies);
    Message& message = dense.utterances.emplace_back(Utterance{"", language.utterances[row].message}).message;
    std::transform(message.begin(), message.end(), message.begin(), number_of);
  }
  problem.positions = positions_of(dense);
  problem.symbols = numbers.size();
  for (Utterance& said : dense.utterances) problem.messages.push_back(std::move(said.message));
  for (auto* variables : {&problem.attributes, &problem.positions}) {
    for (Variable& variable : *variables) variable.resize(variable.size() + PairProblem::kBlock);
  }
  return problem;
}

}  // namespace

Estimate<double> topographic_similarity(const Language& language, const std::vector<Variable>& attributes,
                                        const TopsimOptions& options) {
  const PairProblem problem = pose(language, attributes, options);
  if (options.rows == 0 && problem.messages.size() > kMostUnasked) {
    return Estimate<double>::missing(
        fmt::format("all pairs of {} different rows would take long; draw some with --topsim-rows 50000, or ask for "
                    "all with --topsim-rows {}",
                    problem.messages.size(), language.utterances.size()));
  }
  if (problem.cells() > 1 << 24)
    return Estimate<double>::missing("the messages are too long for edit distance; use --distance hamming");
  const std::size_t blocks = ceil_div(problem.messages.size(), PairProblem::kBlock);
  std::vector<std::vector<std::uint64_t>> by_thread(thread_count());
  std::atomic<std::size_t> done = 0;
  // The last blocks have the most pairs, so they go first.
  parallel_for(blocks, [&](std::size_t i) {
    by_thread[thread_index()].resize(problem.cells());
    count_pairs(problem, blocks - 1 - i, by_thread[thread_index()]);
    done += blocks - i;
    progress([&] { return fmt::format("{}% of the pairs", 200 * done / (blocks * (blocks + 1))); });
  });

  std::vector<double> counts, in_meaning, in_message;
  for (std::size_t cell = 0; cell < problem.cells(); ++cell) {
    std::uint64_t count = 0;
    for (const auto& own : by_thread) count += own.empty() ? 0 : own[cell];
    if (count == 0) continue;
    const std::size_t edits = cell % problem.steps(), lengths = cell / problem.steps() % problem.sums(),
                      differing = cell / problem.steps() / problem.sums();
    counts.push_back(static_cast<double>(count));
    in_meaning.push_back(static_cast<double>(differing));
    // Equal fractions divide to the same number, so they tie.
    in_message.push_back(static_cast<double>(edits) / static_cast<double>(std::max<std::size_t>(1, lengths)));
  }
  const std::vector<double> x = standard_ranks(in_meaning, counts), y = standard_ranks(in_message, counts);
  if (x.empty() || y.empty())
    return Estimate<double>::missing(
        fmt::format("all pairs of {} are equally far apart", x.empty() ? "meanings" : "messages"));
  double correlation = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) correlation += counts[i] * x[i] * y[i];
  return {correlation, ""};
}

}  // namespace wordlaws
