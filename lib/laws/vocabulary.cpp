#include "laws/vocabulary.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <atomic>
#include <bit>
#include <limits>
#include <mutex>

#include "io/encoding.h"
#include "io/scan.h"

namespace wordlaws {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr TypeId kAbsent = std::numeric_limits<TypeId>::max();
constexpr std::size_t kMostTypes = std::size_t{1} << 31;  // a 32-bit hash fills no larger table
constexpr std::size_t kLongestShort = 15;
constexpr std::uint64_t kLongMark = std::uint64_t{1} << 63;
constexpr std::size_t kPrefetchDistance = 16;

// kKeepBytes[n] masks the first n of 16 bytes.
constexpr auto kKeepBytes = [] {
  std::array<std::array<std::uint64_t, 2>, kLongestShort + 1> masks{};
  for (std::size_t n = 0; n < masks.size(); ++n) {
    for (std::size_t i = 0; i < n; ++i) masks[n][i / 8] |= std::uint64_t{0xFF} << 8 * (i % 8);
  }
  return masks;
}();

// GCC 12 has no atomic_ref to const.
TypeId load_slot(const TypeId& slot) { return __atomic_load_n(&slot, __ATOMIC_ACQUIRE); }

}  // namespace

struct Vocabulary::Lookup {
  Buffer<std::uint32_t> edges;
  Buffer<TypeId> ids;
  struct Miss {
    Key key;
    std::uint32_t hash, index;
  };
  Buffer<Miss> misses;

  std::string_view token(std::string_view text, std::size_t i) const {
    return {text.data() + edges[2 * i], edges[2 * i + 1] - edges[2 * i]};
  }
};

std::string_view Vocabulary::token(TypeId id) const {
  const Key& key = keys_[id];
  if ((key.high & kLongMark) == 0) return {reinterpret_cast<const char*>(&key), key.high >> 56};
  return {long_tokens_.data() + key.low, (key.high & ~kLongMark) >> 32};
}

[[gnu::always_inline]] inline Vocabulary::Key Vocabulary::key_of(std::string_view token) {
  const std::uint64_t size = token.size();
  if (size > kLongestShort) return {0, kLongMark | size << 32 | static_cast<std::uint32_t>(XXH3_64bits(token.data(), size))};
  Key key{};
  std::memcpy(&key, token.data(), sizeof key);  // a block has slack
  return {key.low & kKeepBytes[size][0], (key.high & kKeepBytes[size][1]) | size << 56};
}

[[gnu::always_inline]] inline std::uint32_t Vocabulary::hash_of(const Key& key) {
  return static_cast<std::uint32_t>((key.high & kLongMark) != 0 ? key.high : XXH3_64bits(&key, sizeof key));
}

[[gnu::always_inline]] inline std::size_t Vocabulary::probe(const Key& key, std::uint32_t hash, std::string_view token, TypeId& id) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t slot = hash & mask;; slot = (slot + 1) & mask) {
    id = load_slot(slots_[slot]);
    if (id == kAbsent) return slot;
    const Key& known = keys_[id];
    if (known.high != key.high) continue;
    if ((key.high & kLongMark) == 0 ? known.low == key.low : this->token(id) == token) return slot;
  }
}

// In batches, with each step's loads started a step ahead: rare words miss the cache twice, in slots_ and in keys_.
void Vocabulary::look_up(std::string_view text, Lookup& lookup) const {
  constexpr std::size_t kBatch = 128;
  find_tokens(text, lookup.edges);
  const std::size_t count = lookup.edges.size() / 2;
  lookup.ids.resize(count);
  lookup.misses.clear();
  std::array<Key, kBatch> keys;
  std::array<std::uint32_t, kBatch> hashes;
  const std::shared_lock lock(moving_);
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t first = 0; first < count; first += kBatch) {
    const std::size_t size = std::min(kBatch, count - first);
    for (std::size_t i = 0; i < size; ++i) {
      keys[i] = key_of(lookup.token(text, first + i));
      hashes[i] = hash_of(keys[i]);
      __builtin_prefetch(&slots_[hashes[i] & mask]);
    }
    for (std::size_t i = 0; i < size; ++i) {
      const TypeId id = load_slot(slots_[hashes[i] & mask]);
      __builtin_prefetch(&keys_[id == kAbsent ? 0 : id]);
    }
    for (std::size_t i = 0; i < size; ++i) {
      const std::string_view token = lookup.token(text, first + i);
      TypeId id = 0;
      probe(keys[i], hashes[i], token, id);
      lookup.ids[first + i] = id;
      if (id != kAbsent) continue;
      if (valid_utf8_prefix(token) < token.size()) throw BadBytes(token.data(), not_valid_in("UTF-8"));
      lookup.misses.push_back({keys[i], hashes[i], static_cast<std::uint32_t>(first + i)});
    }
  }
}

void Vocabulary::add_missed(std::string_view text, Lookup& lookup) {
  const auto& misses = lookup.misses;
  make_room(size() + misses.size(), long_tokens_.size() + text.size());
  for (std::size_t i = 0; i < misses.size(); ++i) {
    if (i + kPrefetchDistance < misses.size()) __builtin_prefetch(&slots_[misses[i + kPrefetchDistance].hash & (slots_.size() - 1)]);
    auto [key, hash, index] = misses[i];
    const std::string_view token = lookup.token(text, index);
    TypeId& id = lookup.ids[index];
    const std::size_t slot = probe(key, hash, token, id);
    if (id != kAbsent) continue;
    if ((key.high & kLongMark) != 0) {
      key.low = long_tokens_.size();
      long_tokens_.append(token);
    }
    id = static_cast<TypeId>(size());
    keys_.push_back(key);
    std::atomic_ref(slots_[slot]).store(id, std::memory_order_release);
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
  const std::size_t sparse = std::min(std::bit_ceil(8 * types), std::size_t{1} << 22);
  slots_.clear();
  slots_.resize(std::max(sparse, std::bit_ceil(2 * types)));
  std::fill(slots_.begin(), slots_.end(), kAbsent);
  const std::size_t mask = slots_.size() - 1;
  // In order of first use, which leaves the common words in their first choice of slot.
  for (std::size_t id = 0; id < size(); ++id) {
    if (id + kPrefetchDistance < size()) __builtin_prefetch(&slots_[hash_of(keys_[id + kPrefetchDistance]) & mask]);
    std::size_t slot = hash_of(keys_[id]) & mask;
    while (slots_[slot] != kAbsent) slot = (slot + 1) & mask;
    slots_[slot] = static_cast<TypeId>(id);
  }
}

void Vocabulary::read(const Input& input, const std::function<void(std::span<const TypeId>)>& consume) {
  make_room(1, 0);
  read_blocks<Lookup>(
      input, [&](std::string_view text, Lookup& lookup) { look_up(text, lookup); },
      [&](std::string_view text, Lookup& lookup) {
        add_missed(text, lookup);
        consume(lookup.ids);
      });
}

}  // namespace wordlaws
