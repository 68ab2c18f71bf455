#include "laws/diversity.h"

#include <fmt/format.h>
#include <unicode/utf8.h>

#include <cmath>
#include <map>

#include "core/parse.h"
#include "corpus/spectrum.h"
#include "stats/repeats.h"

namespace wordlaws {
namespace {

// Counts MTLD's factors in one direction.
class Factors {
 public:
  explicit Factors(std::size_t types) : seen_in_(types) {}

  void add(TypeId id) {
    types_ += std::exchange(seen_in_[id], whole_ + 1) != whole_ + 1 ? 1 : 0;
    if (100 * types_ > kPercent * ++tokens_) return;
    ++whole_;
    types_ = tokens_ = 0;
  }

  // The unfinished one counts by how far its share has fallen.
  double count() const {
    const double fallen = tokens_ > 0 ? 1 - static_cast<double>(types_) / static_cast<double>(tokens_) : 0;
    return static_cast<double>(whole_) + fallen * 100 / (100 - kPercent);
  }

 private:
  static constexpr std::uint64_t kPercent = 72;
  std::vector<std::uint64_t> seen_in_;  // It is the last factor that had each type, counted from 1.
  std::uint64_t whole_ = 0, types_ = 0, tokens_ = 0;
};

Buffer<TypeId> ids_of(const Corpus& corpus, Stretch stretch) {
  Buffer<TypeId> ids;
  ids.reserve(stretch.size());
  corpus.ids->read(stretch.begin, stretch.end, [&](std::span<const TypeId> piece) { ids.append(piece); });
  return ids;
}

// A tokenizer's ids are numbers, and a generator's have a w before them.
bool is_id(std::string_view token) {
  if (token.starts_with('w')) token.remove_prefix(1);
  return !token.empty() && std::all_of(token.begin(), token.end(), is_digit);
}

}  // namespace

// A token is the first of its type in the windows that begin after that type's last use and still hold the token.
double moving_type_token_ratio(const Corpus& corpus) {
  const std::uint64_t windows = corpus.census.tokens() - kMattrWindow + 1;
  std::vector<std::uint64_t> after_last_use(corpus.census.types());
  std::uint64_t end = 0, types = 0;
  corpus.read([&](std::span<const TypeId> ids) {
    for (const TypeId id : ids) {
      ++end;
      const std::uint64_t from = std::max(std::exchange(after_last_use[id], end), end - std::min(end, kMattrWindow));
      types += std::max(from, std::min(end, windows)) - from;
    }
  });
  return static_cast<double>(types) / static_cast<double>(windows) / kMattrWindow;
}

Estimate<double> textual_diversity(const Corpus& corpus) {
  constexpr std::uint64_t kPiece = 1 << 16;
  const std::uint64_t tokens = corpus.census.tokens();
  if (tokens == corpus.census.types()) return Estimate<double>::missing("no token is repeated");
  Factors forward(corpus.census.types()), backward = forward;
  corpus.read([&](std::span<const TypeId> ids) {
    for (const TypeId id : ids) forward.add(id);
  });
  for (std::uint64_t end = tokens; end > 0; end -= std::min(end, kPiece)) {
    const Buffer<TypeId> ids = ids_of(corpus, {end - std::min(end, kPiece), end});
    for (std::size_t i = ids.size(); i > 0; --i) backward.add(ids[i - 1]);
  }
  return {static_cast<double>(tokens) * (1 / forward.count() + 1 / backward.count()) / 2, ""};
}

// A type of f tokens is missed with the chance Π_{k<f} (1 − n/(N − k)), which is carried from one count to the next.
double expected_types(const Census& census, std::uint64_t tokens) {
  constexpr double kNever = -45;
  const Spectrum spectrum(census.counts());
  double types = 0, log_missed = 0;
  std::uint64_t count = 0;
  for (auto level = spectrum.levels().rbegin(); level != spectrum.levels().rend(); ++level) {
    for (; count < level->count && log_missed > kNever; ++count)
      log_missed += std::log1p(-static_cast<double>(tokens) / static_cast<double>(census.tokens() - count));
    types -= static_cast<double>(level->types) * std::expm1(log_missed);
  }
  return types;
}

Estimate<double> entropy_rate(const Corpus& corpus) {
  const std::uint64_t tokens = corpus.census.tokens();
  if (tokens > kLongestIndexed)
    return Estimate<double>::missing(fmt::format("it takes at most {} tokens; use --first", kLongestIndexed));
  const Buffer<std::int32_t> runs = longest_previous_runs(ids_of(corpus, {0, tokens}), corpus.census.types());
  double sum = 0;
  for (std::size_t i = 1; i < tokens; ++i) sum += std::log2(static_cast<double>(i + 1)) / (runs[i] + 1);
  return {sum / static_cast<double>(tokens), ""};
}

Estimate<double> length_optimality(const Corpus& corpus) {
  const Census& census = corpus.census;
  std::map<std::uint64_t, std::uint64_t> types_by_length;
  double actual = 0, of_types = 0, least = 0;  // Each is a sum of lengths over all tokens.
  bool are_ids = true;
  for (TypeId id = 0; id < census.types(); ++id) {
    const std::string token = corpus.token_name(id);
    const auto length =
        static_cast<std::uint64_t>(std::count_if(token.begin(), token.end(), [](char c) { return !U8_IS_TRAIL(c); }));
    are_ids = are_ids && is_id(token);
    ++types_by_length[length];
    actual += static_cast<double>(length) * static_cast<double>(census.counts()[id]);
    of_types += static_cast<double>(length);
  }
  if (are_ids) return Estimate<double>::missing("the tokens are ids, which have no spelling");
  const Spectrum spectrum(census.counts());
  if (types_by_length.size() == 1 || spectrum.levels().size() == 1)
    return Estimate<double>::missing("all words are equally long or equally common");
  of_types *= static_cast<double>(census.tokens()) / static_cast<double>(census.types());
  auto shortest = types_by_length.begin();
  for (const Spectrum::Level& level : spectrum.levels()) {
    for (std::uint64_t left = level.types; left > 0;) {
      const std::uint64_t paired = std::min(left, shortest->second);
      least += static_cast<double>(paired * level.count) * static_cast<double>(shortest->first);
      left -= paired;
      shortest->second -= paired;
      if (shortest->second == 0) ++shortest;
    }
  }
  return {(of_types - actual) / (of_types - least), ""};
}

}  // namespace wordlaws
