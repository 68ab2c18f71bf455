// Numbers the types of a token stream from 0 in order of first use.
#pragma once

#include <cstdint>
#include <functional>
#include <shared_mutex>
#include <span>
#include <string_view>

#include "core/buffer.h"
#include "io/blocks.h"
#include "io/marks.h"

namespace wordlaws {

using TypeId = std::uint32_t;

// Threads look blocks up while one thread at a time, in the stream's order, adds the tokens that they missed.
// So ids do not depend on the threads, and memory does not grow with them. It takes about 30 bytes a type, and the
// bytes of tokens longer than 15.
class Vocabulary {
 public:
  std::size_t size() const { return keys_.size() - 1; }
  std::string_view token(TypeId id) const;
  // Starts to load the token, for a loop that will soon want it.
  void prefetch(TypeId id) const { __builtin_prefetch(&keys_[id + 1]); }

  // Reads `input`, and passes its tokens' ids to `consume` in order. Tokens are put in NFC; those that are not UTF-8
  // are an error. Marks are passed to `on_mark` in their places, if it is not null.
  void read(const Input& input, const std::function<void(std::span<const TypeId>)>& consume,
            const std::function<void(const Mark&)>& on_mark = nullptr);

 private:
  // A short token's key is its bytes, zero-padded, with its length last. For a long one, `low` is its place in
  // long_tokens_, and `high` holds kLongMark, its length and part of its hash.
  struct Key {
    std::uint64_t low, high;
  };
  struct Lookup;

  static Key key_of(std::string_view token);
  static std::uint32_t hash_of(const Key& key);
  // Returns the slot that holds the token, or the empty one where it belongs; `id` is set to what that holds.
  std::size_t probe(const Key& key, std::uint32_t hash, std::string_view token, TypeId& id) const;
  void look_up_batch(std::string_view text, std::span<const std::uint32_t> edges, Lookup& lookup) const;
  void look_up(std::string_view text, Lookup& lookup) const;
  void add_missed(Lookup& lookup);
  void make_room(std::size_t types, std::size_t long_bytes);

  Buffer<Key> keys_{1, Key{0, 0}};
  Bytes long_tokens_;
  Buffer<TypeId> slots_;              // It uses open addressing, and is at most half full.
  mutable std::shared_mutex moving_;  // It is held exclusively while the buffers move.
};

}  // namespace wordlaws
