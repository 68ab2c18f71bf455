#include "laws/burstiness.h"

#include <cmath>

#include "core/parallel.h"
#include "corpus/ranking.h"
#include "stats/optimise.h"

namespace wordlaws {
namespace {

// These are the different gaps between a word's uses, with their shares.
struct Gaps {
  explicit Gaps(std::span<const std::uint64_t> places) {
    // Short gaps are most of a common word's, and are counted without sorting.
    std::vector<std::uint64_t> short_counts(std::min<std::size_t>(places.size(), 1 << 12)), long_gaps;
    for (std::size_t i = 1; i < places.size(); ++i) {
      const std::uint64_t gap = places[i] - places[i - 1];
      if (gap < short_counts.size()) {
        ++short_counts[gap];
      } else {
        long_gaps.push_back(gap);
      }
    }
    const double each = 1 / static_cast<double>(places.size() - 1);
    for (std::size_t gap = 0; gap < short_counts.size(); ++gap) {
      if (short_counts[gap] > 0)
        terms.push_back({static_cast<double>(gap), each * static_cast<double>(short_counts[gap])});
    }
    for (const std::uint64_t gap : long_gaps) terms.push_back({static_cast<double>(gap), each});
  }

  struct Term {
    double gap, share;
  };
  std::vector<Term> terms;
};

double burstiness_of(const Gaps& gaps, double mean) {
  double variance = 0;
  for (const auto& [gap, share] : gaps.terms) variance += share * (gap - mean) * (gap - mean);
  return (std::sqrt(variance) - mean) / (std::sqrt(variance) + mean);
}

// The likeliest shape k makes the mean of log x under the weights x^k exceed its plain mean by 1/k.
std::optional<double> weibull_shape_of(const Gaps& gaps) {
  double longest = 0, mean_log = 0;
  for (const auto& [gap, share] : gaps.terms) longest = std::max(longest, gap);
  std::vector<double> logs;
  for (const auto& [gap, share] : gaps.terms) mean_log += share * logs.emplace_back(std::log(gap / longest));
  if (mean_log == 0) return std::nullopt;
  const auto excess = [&](double shape) {
    double weights = 0, weighted = 0;
    for (std::size_t i = 0; i < logs.size(); ++i) {
      const double weight = gaps.terms[i].share * std::exp(shape * logs[i]);
      weights += weight;
      weighted += weight * logs[i];
    }
    return shape * (weighted / weights - mean_log) - 1;
  };
  double low = -1 / mean_log;
  while (excess(2 * low) < 0) low *= 2;
  return find_root(excess, low, 2 * low);
}

// Half the summed difference between two distributions is 1 less their overlap, to which only the word's documents add.
double dispersion_of(std::span<const std::uint64_t> places, const std::vector<Stretch>& documents) {
  double overlap = 0;
  auto document = documents.begin();
  for (auto place = places.begin(); place != places.end();) {
    document = std::partition_point(document, documents.end(), [&](const Stretch& each) { return each.end <= *place; });
    const auto next = std::find_if(place, places.end(), [&](std::uint64_t later) { return later >= document->end; });
    overlap += std::min(static_cast<double>(next - place) / static_cast<double>(places.size()),
                        static_cast<double>(document->size()) / static_cast<double>(documents.back().end));
    place = next;
  }
  return std::max(0.0, 1 - overlap);
}

}  // namespace

std::vector<WordBurstiness> measure_burstiness(const Corpus& corpus, std::uint64_t min_count) {
  const auto counts = corpus.census.counts();
  // Each word's places lie together, and end where its entry here comes to point.
  std::vector<std::uint64_t> ends(counts.size());
  for (std::size_t id = 1; id < counts.size(); ++id) ends[id] = ends[id - 1] + counts[id - 1];
  Buffer<std::uint64_t> places(corpus.census.tokens());
  std::uint64_t place = 0;
  corpus.read([&](std::span<const TypeId> ids) {
    for (const TypeId id : ids) places[ends[id]++] = place++;
  });
  const Buffer<TypeId> words = rank_types(*corpus.vocabulary, counts, min_count);
  const std::vector<Stretch> documents = corpus.documents();
  std::vector<WordBurstiness> rows(words.size());
  parallel_ranges(words.size(), 16, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const std::span<const std::uint64_t> own(&places[ends[words[i]] - counts[words[i]]], counts[words[i]]);
      const Gaps gaps(own);
      const double mean = static_cast<double>(own.back() - own.front()) / static_cast<double>(own.size() - 1);
      rows[i] = {words[i], burstiness_of(gaps, mean), weibull_shape_of(gaps),
                 documents.size() > 1 ? std::optional(dispersion_of(own, documents)) : std::nullopt};
    }
  });
  return rows;
}

}  // namespace wordlaws
