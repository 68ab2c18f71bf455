#include "text/cjk_dictionary.h"

#include <unicode/ucharstrie.h>
#include <unicode/udata.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <memory>
#include <string>

#include "core/error.h"

namespace wordlaws {
namespace {

// The data begins with the offset of its trie, in bytes.
const char16_t* open_icu_trie() {
  UErrorCode status = U_ZERO_ERROR;
  static const icu::LocalUDataMemoryPointer file(udata_open("ICUDATA-brkitr", "dict", "cjdict", &status));
  if (file.isNull() != 0) throw Error("this copy of ICU has no dictionary of Chinese and Japanese");
  const void* const data = udata_getMemory(file.getAlias());
  const std::int32_t offset = *static_cast<const std::int32_t*>(data);
  return reinterpret_cast<const char16_t*>(static_cast<const char*>(data) + offset);
}

struct Ending {
  std::u16string text;
  std::uint16_t cost;
};

// Returns what follows `first` in each word that begins with it, in alphabetical order.
std::vector<Ending> endings_of(char16_t first) {
  icu::UCharsTrie trie(open_icu_trie());
  std::vector<Ending> endings;
  if (trie.first(first) == USTRINGTRIE_NO_MATCH) return endings;
  UErrorCode status = U_ZERO_ERROR;
  for (icu::UCharsTrie::Iterator word(trie, 0, status); word.next(status) != 0;) {
    const std::u16string_view text(word.getString().getBuffer(), static_cast<std::size_t>(word.getString().length()));
    if (text.size() < WordsFrom::kLongestWord)
      endings.push_back({std::u16string(text), static_cast<std::uint16_t>(word.getValue())});
  }
  if (U_FAILURE(status) != 0) throw std::bad_alloc();
  return endings;
}

std::size_t count_edges(const std::vector<Ending>& endings) {
  std::size_t edges = 0;
  std::u16string_view previous;
  for (const Ending& ending : endings) {
    edges += static_cast<std::size_t>(ending.text.end() - std::ranges::mismatch(ending.text, previous).in1);
    previous = ending.text;
  }
  return edges;
}

}  // namespace

const WordsFrom& WordsFrom::of(char16_t first) {
  // These last as long as the process. No lock guards them, so a fork cannot leave one held.
  static std::array<std::atomic<const WordsFrom*>, 0x10000> known{};
  const WordsFrom* found = known[first].load(std::memory_order_acquire);
  if (found != nullptr) return *found;
  auto made = std::make_unique<const WordsFrom>(first);
  return known[first].compare_exchange_strong(found, made.get()) ? *made.release() : *found;
}

WordsFrom::WordsFrom(char16_t first) {
  constexpr std::size_t kMostPlaces = 1 << 15;  // An edge names its parent's place in 16 bits.
  const std::vector<Ending> endings = endings_of(first);
  const std::size_t places = std::bit_ceil(2 * count_edges(endings) + 1);
  if (places > kMostPlaces)
    throw Error("ICU's dictionary of Chinese and Japanese is larger than this version can hold");
  nodes_.resize(places + 1);
  mask_ = places - 1;
  for (const Ending& ending : endings) {
    Node* node = &nodes_.back();
    for (const char16_t character : ending.text) {
      node->next |= bit_of(character);
      const std::uint32_t edge = edge_from(*node, character);
      node = &nodes_[place_of(edge)];
      node->edge = edge;
    }
    node->cost = ending.cost;
  }
}

}  // namespace wordlaws
