#include "corpus/vocabulary.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <atomic>
#include <bit>
#include <limits>
#include <mutex>

#include "core/parse.h"
#include "io/encoding.h"
#include "io/normal_form.h"
#include "io/scan.h"

namespace wordlaws {
namespace {

static_assert(std::endian::native == std::endian::little);

// Slots and keys_ count from 1: an empty slot holds 0, and key 0 equals no token's.
constexpr TypeId kAbsent = std::numeric_limits<TypeId>::max();  // An empty slot has this id.
constexpr std::size_t kMostTypes = std::size_t{1} << 31;        // A 32-bit hash fills no larger table.
constexpr std::size_t kLongestShort = 15;
constexpr std::uint64_t kLongMark = std::uint64_t{1} << 63;
constexpr std::uint64_t kNoPlace = ~std::uint64_t{0};
constexpr std::size_t kPrefetchDistance = 32, kLookupBatch = 1024;

// kKeepBytes[n] masks the first n of 16 bytes.
constexpr auto kKeepBytes = [] {
  std::array<std::array<std::uint64_t, 2>, kLongestShort + 1> masks{};
  for (std::size_t n = 0; n < masks.size(); ++n) {
    for (std::size_t i = 0; i < n; ++i) masks[n][i / 8] |= std::uint64_t{0xFF} << 8 * (i % 8);
  }
  return masks;
}();

TypeId load_slot(const TypeId& slot) { return std::atomic_ref(slot).load(std::memory_order_acquire); }

}  // namespace

struct Vocabulary::Lookup {
  struct Miss {
    std::string_view token;
    std::uint32_t hash, index;
  };
  Buffer<TypeId> ids;
  Buffer<Miss> misses, marks;
  bool is_normal = true;  // It is about the missed tokens; known ones are always normal.
  std::string normal;
};

std::string_view Vocabulary::token(TypeId id) const {
  const Key& key = keys_[id + 1];
  if ((key.high & kLongMark) == 0) return {reinterpret_cast<const char*>(&key), key.high >> 56};
  return {long_tokens_.data() + key.low, (key.high & ~kLongMark) >> 32};
}

[[gnu::always_inline]] inline Vocabulary::Key Vocabulary::key_of(std::string_view token) {
  const std::uint64_t size = token.size();
  if (size > kLongestShort)
    return {kNoPlace, kLongMark | size << 32 | static_cast<std::uint32_t>(XXH3_64bits(token.data(), size))};
  Key key{};
  std::memcpy(&key, token.data(), sizeof key);  // A block has slack after its end.
  return {key.low & kKeepBytes[size][0], (key.high & kKeepBytes[size][1]) | size << 56};
}

// It is one folded product, the core of XXH3. A long token's key has its hash already, and its place must not count.
[[gnu::always_inline]] inline std::uint32_t Vocabulary::hash_of(const Key& key) {
  const std::uint64_t low = (key.high & kLongMark) != 0 ? kNoPlace : key.low;
  const std::uint64_t mixed = XXH3_mul128_fold64(low ^ XXH_PRIME64_1, key.high ^ XXH_PRIME64_2);
  return static_cast<std::uint32_t>(mixed ^ mixed >> 32);
}

[[gnu::always_inline]] inline std::size_t Vocabulary::probe(const Key& key, std::uint32_t hash, std::string_view token,
                                                            TypeId& id) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t slot = hash & mask;; slot = (slot + 1) & mask) {
    id = load_slot(slots_[slot]) - 1;
    if (id == kAbsent) return slot;
    const Key& known = keys_[id + 1];
    if (known.high != key.high) continue;
    if ((key.high & kLongMark) == 0 ? known.low == key.low : this->token(id) == token) return slot;
  }
}

// Rare words miss the cache twice, in slots_ and in keys_. So a batch first tries every token's first slot with no
// branch on the outcome, each load started some tokens ahead, and then probes for the few that were not there.
void Vocabulary::look_up_batch(std::string_view text, std::span<const std::uint32_t> edges, Lookup& lookup) const {
  const auto token_at = [&](std::size_t i) {
    return std::string_view(text.data() + edges[2 * i], edges[2 * i + 1] - edges[2 * i]);
  };
  const std::size_t count = edges.size() / 2, first = lookup.ids.size(), mask = slots_.size() - 1;
  const TypeId* const slots = slots_.data();
  const Key* const known_keys = keys_.data();
  lookup.ids.resize(first + count);
  TypeId* const ids = lookup.ids.data() + first;
  std::array<Key, kLookupBatch> keys;
  std::array<std::uint32_t, kLookupBatch> hashes, retries;
  std::size_t retry_count = 0;
  for (std::size_t step = 0; step < count + 2 * kPrefetchDistance; ++step) {
    if (const std::size_t i = step; i < count) {
      keys[i] = key_of(token_at(i));
      hashes[i] = hash_of(keys[i]);
      __builtin_prefetch(&slots[hashes[i] & mask]);
    }
    if (const std::size_t i = step - kPrefetchDistance; i < count) {
      const TypeId entry = load_slot(slots[hashes[i] & mask]);
      ids[i] = entry - 1;
      __builtin_prefetch(&known_keys[entry]);
    }
    if (const std::size_t i = step - 2 * kPrefetchDistance; i < count) {
      const Key& known = known_keys[ids[i] + 1];
      retries[retry_count] = static_cast<std::uint32_t>(i);
      retry_count += ((known.low ^ keys[i].low) | (known.high ^ keys[i].high)) != 0 ? 1 : 0;
    }
  }
  for (const std::uint32_t i : std::span(retries).first(retry_count)) {
    const std::string_view token = token_at(i);
    probe(keys[i], hashes[i], token, ids[i]);
    if (ids[i] != kAbsent) continue;
    if (is_mark(token)) {
      lookup.marks.push_back({token, 0, static_cast<std::uint32_t>(first + i)});
      continue;
    }
    const bool is_ascii = ((keys[i].low | keys[i].high) & 0x8080'8080'8080'8080) == 0;
    if (!is_ascii && valid_utf8_prefix(token) < token.size()) throw BadBytes(token.data(), not_valid_in("UTF-8"));
    if (!is_ascii && lookup.is_normal) lookup.is_normal = normalised(token, lookup.normal).data() == token.data();
    lookup.misses.push_back({token, hashes[i], static_cast<std::uint32_t>(first + i)});
  }
}

void Vocabulary::look_up(std::string_view text, Lookup& lookup) const {
  constexpr std::size_t kPiece = 4096;  // The edges of so many bytes stay in the first cache.
  thread_local Buffer<std::uint32_t> edges;
  lookup.ids.clear();
  lookup.misses.clear();
  lookup.marks.clear();
  const std::shared_lock lock(moving_);
  while (!text.empty()) {
    const std::string_view piece(text.begin(),
                                 std::find_if(text.begin() + std::min(kPiece, text.size()), text.end(), is_space));
    find_tokens(piece, edges);
    for (std::size_t i = 0; i < edges.size(); i += 2 * kLookupBatch) {
      look_up_batch(piece, {&edges[i], std::min(2 * kLookupBatch, edges.size() - i)}, lookup);
    }
    text.remove_prefix(piece.size());
  }
}

void Vocabulary::add_missed(Lookup& lookup) {
  const auto& misses = lookup.misses;
  if (misses.empty()) return;
  const auto span = static_cast<std::size_t>(misses[misses.size() - 1].token.end() - misses[0].token.begin());
  make_room(keys_.size() + misses.size(), long_tokens_.size() + span);
  for (std::size_t i = 0; i < misses.size(); ++i) {
    if (i + kPrefetchDistance < misses.size())
      __builtin_prefetch(&slots_[misses[i + kPrefetchDistance].hash & (slots_.size() - 1)]);
    const auto [token, hash, index] = misses[i];
    Key key = key_of(token);
    TypeId& id = lookup.ids[index];
    const std::size_t slot = probe(key, hash, token, id);
    if (id != kAbsent) continue;
    if ((key.high & kLongMark) != 0) {
      key.low = long_tokens_.size();
      long_tokens_.append(token);
    }
    id = static_cast<TypeId>(size());
    keys_.push_back(key);
    std::atomic_ref(slots_[slot]).store(id + 1, std::memory_order_release);
  }
}

void Vocabulary::make_room(std::size_t types, std::size_t long_bytes) {
  if (2 * types <= slots_.size() && keys_.holds(types) && long_tokens_.holds(long_bytes)) return;
  if (types > kMostTypes) throw Error("over 2,147,483,648 different tokens; analyse the corpus in parts");
  const std::lock_guard lock(moving_);
  keys_.reserve(types);
  long_tokens_.reserve(long_bytes);
  if (2 * types <= slots_.size()) return;
  // A sparse table spares probes, and costs little while it is small.
  const std::size_t sparse = std::min(std::bit_ceil(8 * types), std::size_t{1} << 21);
  // Other threads go on reading the old table if this throws.
  slots_.resize(std::max(sparse, std::bit_ceil(2 * types)));
  std::fill(slots_.begin(), slots_.end(), 0);
  const std::size_t mask = slots_.size() - 1;
  // They go in by order of first use, which leaves the common words in their first choice of slot.
  for (std::size_t entry = 1; entry < keys_.size(); ++entry) {
    if (entry + kPrefetchDistance < keys_.size())
      __builtin_prefetch(&slots_[hash_of(keys_[entry + kPrefetchDistance]) & mask]);
    std::size_t slot = hash_of(keys_[entry]) & mask;
    while (slots_[slot] != 0) slot = (slot + 1) & mask;
    slots_[slot] = static_cast<TypeId>(entry);
  }
}

void Vocabulary::read(const Input& input, const std::function<void(std::span<const TypeId>)>& consume,
                      const std::function<void(const Mark&)>& on_mark) {
  make_room(1, 0);
  read_blocks<Lookup>(
      input,
      [&](std::string_view text, Lookup& lookup) {
        lookup.is_normal = true;
        look_up(text, lookup);
        if (lookup.is_normal) return;
        const std::size_t size = normalised(text, lookup.normal).size();
        look_up(std::string_view(lookup.normal.append(kSlack, '\0')).substr(0, size), lookup);
      },
      [&](std::string_view, Lookup& lookup) {
        add_missed(lookup);
        const std::span<const TypeId> ids = lookup.ids;
        std::size_t begin = 0;
        for (const Lookup::Miss& mark : lookup.marks) {
          consume(ids.subspan(begin, mark.index - begin));
          if (on_mark) on_mark(parse_mark(mark.token));
          begin = mark.index + 1;
        }
        consume(ids.subspan(begin));
      });
}

}  // namespace wordlaws
