#include "corpus/ranking.h"

#include <bit>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <unordered_map>

#include "core/parallel.h"
#include "corpus/spectrum.h"

namespace wordlaws {
namespace {

// This is a type and eight of its bytes, as a number that sorts as they do.
struct SortItem {
  std::uint64_t digits;
  TypeId id;
};
using Items = std::span<SortItem>;

std::uint64_t digits_at(std::string_view token, std::size_t depth) {
  std::uint64_t digits = 0;
  if (depth < token.size()) token.copy(reinterpret_cast<char*>(&digits), sizeof digits, depth);
  return std::byteswap(digits);
}

// Sorts by the digits, and each run of equal ones by the next eight bytes.
void sort_by_bytes(const Vocabulary& vocabulary, Items items, std::size_t depth) {
  constexpr std::size_t kDeepest = 64;
  boost::sort::pdqsort_branchless(items.begin(), items.end(),
                                  [](const auto& a, const auto& b) { return a.digits < b.digits; });
  while (!items.empty()) {
    const auto end =
        std::find_if(items.begin(), items.end(), [&](const auto& item) { return item.digits != items[0].digits; });
    const Items run(items.begin(), end);
    items = items.subspan(run.size());
    if (run.size() > 8 && depth < kDeepest) {
      for (SortItem& item : run) item.digits = digits_at(vocabulary.token(item.id), depth + 8);
      sort_by_bytes(vocabulary, run, depth + 8);
    } else {
      std::sort(run.begin(), run.end(),
                [&](const auto& a, const auto& b) { return vocabulary.token(a.id) < vocabulary.token(b.id); });
    }
  }
}

// Half of all types occur once, so the largest levels are halved at a pivot until every thread has a share.
void share_out(Items items, std::size_t most, std::vector<Items>& parts) {
  if (items.size() > most) {
    std::vector<std::uint64_t> sample;
    for (std::size_t i = 0; i < 63; ++i) sample.push_back(items[i * items.size() / 63].digits);
    std::sort(sample.begin(), sample.end());
    const auto middle =
        std::partition(items.begin(), items.end(), [&](const auto& item) { return item.digits < sample[31]; });
    if (middle != items.begin()) {
      share_out({items.begin(), middle}, most, parts);
      return share_out({middle, items.end()}, most, parts);
    }
  }
  parts.push_back(items);
}

}  // namespace

Buffer<TypeId> rank_types(const Vocabulary& vocabulary, std::span<const std::uint64_t> counts,
                          std::uint64_t min_count) {
  const Spectrum spectrum(counts);
  std::unordered_map<std::uint64_t, std::size_t> next_place;
  std::size_t kept = 0;
  for (const auto& level : spectrum.levels()) {
    if (level.count >= min_count) next_place[level.count] = std::exchange(kept, level.last_rank);
  }
  Buffer<SortItem> items(kept);
  for (TypeId id = 0; id < counts.size(); ++id) {
    if (counts[id] >= min_count) items[next_place[counts[id]]++] = {digits_at(vocabulary.token(id), 0), id};
  }
  std::vector<Items> parts;
  const std::size_t most = std::max<std::size_t>(4096, kept / thread_count() * 2 / 3);
  for (const auto& level : spectrum.levels()) {
    if (level.count >= min_count) share_out({items.data() + level.last_rank - level.types, level.types}, most, parts);
  }
  parallel_for(parts.size(), [&](std::size_t i) { sort_by_bytes(vocabulary, parts[parts.size() - 1 - i], 0); });
  Buffer<TypeId> ranked(kept);
  std::transform(items.begin(), items.end(), ranked.begin(), [](const SortItem& item) { return item.id; });
  return ranked;
}

}  // namespace wordlaws
