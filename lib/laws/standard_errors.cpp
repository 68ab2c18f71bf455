#include "laws/standard_errors.h"

#include <fmt/format.h>

#include <atomic>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/context.h"
#include "core/sampling.h"

namespace wordlaws {
namespace {

constexpr std::size_t kMostParts = 32;
constexpr std::uint64_t kShortestBlock = 200;

// Returns runs of whole documents with about equally many tokens.
std::vector<Stretch> runs_of(const std::vector<Stretch>& documents, std::size_t count) {
  std::vector<Stretch> runs;
  const std::uint64_t tokens = documents.back().end;
  for (std::size_t next = 0; runs.size() < count;) {
    const std::size_t left = count - runs.size();
    Stretch run = documents[next++];
    const std::uint64_t fair_end = run.begin + (tokens - run.begin) / left;
    while (next + left <= documents.size() && (documents[next].begin + documents[next].end) / 2 < fair_end)
      run.end = documents[next++].end;
    runs.push_back(run);
  }
  return runs;
}

// Their number is a power of two.
std::vector<Stretch> parts_of(const Corpus& corpus, bool by_documents) {
  const std::uint64_t tokens = corpus.census.tokens();
  const std::vector<Stretch> documents = corpus.documents();
  const std::size_t count =
      std::bit_floor(std::min(kMostParts, by_documents ? documents.size() : tokens / kShortestBlock));
  if (count < kFewestUnits) return {};
  return by_documents ? runs_of(documents, count) : blocks_of(tokens, count);
}

// Returns how far the two halves of one split lie apart, scaled to stand for the error at the corpus's own length.
// The splits are Walsh's functions, by which any two parts are together as often as apart.
StatisticValues half_differences(const Corpus& corpus, const StatisticValues& whole, const std::vector<Stretch>& parts,
                                 std::size_t split, const LawOptions& options) {
  std::array<std::vector<Stretch>, 2> halves;
  std::array<std::uint64_t, 2> sizes{};
  for (const std::size_t part : permutation(parts.size(), Random(options.rare.seed, Purpose::kHalving), split)) {
    const int side = std::popcount(part & split) % 2;
    halves.at(side).push_back(parts[part]);
    sizes.at(side) += parts[part].size();
  }
  const std::uint64_t length = std::min(sizes[0], sizes[1]);
  for (std::vector<Stretch>& half : halves) keep_first(half, length);
  const StatisticValues first = measure_values(excerpt(corpus, halves[0]), options),
                        second = measure_values(excerpt(corpus, halves[1]), options);
  const double share = static_cast<double>(length) / static_cast<double>(corpus.census.tokens());
  StatisticValues differences;
  for (const Statistic& statistic : compared_statistics(options)) {
    const std::size_t index = differences.size();
    const std::optional<double>&a = first[index], &b = second[index], &own = whole[index];
    differences.emplace_back();
    if (!a || !b || !own) continue;
    double scale = std::pow(share, statistic.error_decay) / std::numbers::sqrt2;
    // Two events are added, as by Agresti and Coull, since a low tally understates its own variance.
    if (statistic.is_tally) scale *= std::sqrt((*own + 2) / (std::midpoint(*a, *b) + 2));
    differences.back() = (*a - *b) * scale;
  }
  return differences;
}

Estimate<double> root_mean_square(const std::vector<StatisticValues>& splits, std::size_t statistic) {
  double squares = 0;
  std::size_t count = 0;
  for (const StatisticValues& split : splits) {
    squares += std::pow(split[statistic].value_or(0), 2);
    count += split[statistic] ? 1 : 0;
  }
  if (2 * count < splits.size()) return Estimate<double>::missing("half of the text too seldom has this statistic");
  return {std::sqrt(squares / static_cast<double>(count)), ""};
}

}  // namespace

bool has_units_of_documents(const Corpus& corpus) {
  const std::vector<Stretch> documents = corpus.documents();
  const auto is_large = [&](const Stretch& document) { return document.size() > corpus.census.tokens() / 3; };
  return documents.size() >= kFewestUnits && std::none_of(documents.begin(), documents.end(), is_large);
}

std::vector<Stretch> blocks_of(std::uint64_t tokens, std::size_t count) {
  count = std::min(count, tokens / kShortestBlock);
  std::vector<Stretch> blocks;
  for (std::size_t i = 0; i < count && count >= kFewestUnits; ++i)
    blocks.push_back({tokens * i / count, tokens * (i + 1) / count});
  return blocks;
}

StandardErrors standard_errors(const Corpus& corpus, const Summary& measured, const LawOptions& options) {
  StandardErrors found{.errors = {}, .by_documents = has_units_of_documents(corpus)};
  const std::vector<Stretch> parts = corpus.has_order ? parts_of(corpus, found.by_documents) : std::vector<Stretch>();
  found.parts = parts.size();
  std::vector<StatisticValues> splits(parts.empty() ? 0 : parts.size() - 1);
  const StatisticValues whole = values_in(measured, options);
  std::atomic<std::size_t> done = 0;
  for_replicates(corpus, splits.size(), [&](std::size_t i) {
    splits[i] = half_differences(corpus, whole, parts, i + 1, options);
    ++done;
    progress([&] { return fmt::format("errors: {} of {} halvings", done.load(), splits.size()); });
  });
  const std::string no_parts = corpus.has_order ? fmt::format("errors need {} documents or {} tokens", kFewestUnits,
                                                              kFewestUnits * kShortestBlock)
                                                : kNoOrder;
  for (const Statistic& statistic : compared_statistics(options)) {
    Estimate<double> error;
    if (measured.get(statistic.key).is_null()) {
      error.reason = "the statistic is missing";
    } else if (statistic.has_own_error) {
      error.value = measured.get(error_key(statistic.key)).real();
    } else {
      error = parts.empty() ? Estimate<double>::missing(no_parts) : root_mean_square(splits, found.errors.size());
    }
    found.errors.push_back(error);
  }
  return found;
}

void add_standard_errors(const Corpus& corpus, const LawOptions& options, Summary& summary) {
  const StandardErrors found = standard_errors(corpus, summary, options);
  auto error = found.errors.begin();
  for (const Statistic& statistic : compared_statistics(options)) {
    const Estimate<double>& own = *error++;
    if (statistic.has_own_error) continue;
    // A statistic that is missing has its own note.
    if (summary.get(statistic.key).is_null()) {
      summary.set(error_key(statistic.key), Json());
    } else {
      summary.set(error_key(statistic.key), own);
    }
  }
  summary.set("error_units", found.by_documents ? "documents" : "blocks");
  summary.set("error_parts", found.parts);
}

}  // namespace wordlaws
