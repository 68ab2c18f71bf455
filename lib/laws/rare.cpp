#include "laws/rare.h"

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "corpus/spectrum.h"

namespace wordlaws {

RareWords choose_rare_words(const Corpus& corpus, const RareOptions& options) {
  const Census& census = corpus.census;
  const TokenNames& names = corpus.token_name;
  RareWords rare;
  const std::uint64_t room = options.fraction.of(census.tokens());
  const Spectrum spectrum(census.counts());
  // All words below the count `border` are rare, and the first `admitted` of those at it. The fraction is below 1.
  std::uint64_t border = 0, admitted = 0;
  for (auto level = spectrum.levels().rbegin(); border == 0; ++level) {
    admitted = std::min(level->types, (room - rare.tokens) / level->count);
    rare.types += admitted;
    rare.tokens += admitted * level->count;
    if (admitted < level->types) border = level->count;
  }
  struct Tied {
    std::uint64_t hash;
    TypeId id;
  };
  Buffer<Tied> tied;
  rare.is_rare.resize(census.types());
  for (TypeId id = 0; id < census.types(); ++id) {
    rare.is_rare[id] = census.counts()[id] < border ? 1 : 0;
    if (census.counts()[id] != border) continue;
    const std::string token = names(id);
    tied.push_back({XXH3_64bits_withSeed(token.data(), token.size(), options.seed), id});
  }
  std::nth_element(tied.begin(), tied.begin() + admitted, tied.end(), [&](const Tied& a, const Tied& b) {
    return a.hash != b.hash ? a.hash < b.hash : names(a.id) < names(b.id);
  });
  for (std::size_t i = 0; i < admitted; ++i) rare.is_rare[tied[i].id] = 1;
  return rare;
}

std::string why_no_intervals(const Census& census, const RareOptions& options) {
  const std::uint64_t room = options.fraction.of(census.tokens());
  if (room < 2) return fmt::format("too few tokens ({}) to hold two rare ones; use a longer text", census.tokens());
  return fmt::format(
      "no rare words: the rarest do not fit twice into {} of the {} tokens; raise --fraction, or use n-grams", room,
      census.tokens());
}

void for_intervals(const Corpus& corpus, const RareWords& rare,
                   const std::function<void(std::span<const std::uint64_t>)>& consume) {
  constexpr std::size_t kPiece = 1 << 16;
  struct Piece {
    std::size_t begin = 0, end = 0;
    Buffer<std::uint64_t> values;
  };
  std::size_t next = 0;
  std::optional<std::uint64_t> previous;
  run_pipeline<Piece>(
      [&](Piece& piece) {
        piece.begin = next;
        piece.end = next = std::min(corpus.census.tokens(), next + kPiece);
        return piece.begin < piece.end;
      },
      [&](Piece& piece) {
        piece.values.clear();
        corpus.ids->read(piece.begin, piece.end, [&](std::span<const TypeId> ids) {
          std::uint64_t* out = piece.values.room(ids.size());
          std::uint64_t position = std::exchange(piece.begin, piece.begin + ids.size());
          for (const TypeId id : ids) {
            *out = position++;
            out += rare.is_rare[id];
          }
          piece.values.extend_to(out);
        });
      },
      [&](Piece& piece) {
        std::size_t count = 0;
        for (const std::uint64_t position : piece.values) {
          if (previous) piece.values[count++] = position - *previous;
          previous = position;
        }
        consume({piece.values.data(), count});
      });
}

Buffer<double> interval_series(const Corpus& corpus, const RareWords& rare) {
  Buffer<double> series;
  series.reserve(rare.intervals());
  for_intervals(corpus, rare, [&](std::span<const std::uint64_t> intervals) {
    for (const std::uint64_t interval : intervals) series.push_back(static_cast<double>(interval));
  });
  return series;
}

}  // namespace wordlaws
