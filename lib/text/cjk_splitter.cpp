#include "text/cjk_splitter.h"

#include <algorithm>
#include <array>

#include "text/cjk_dictionary.h"

namespace wordlaws {
namespace {

constexpr std::size_t kCharacterBytes = 3;

// These are ICU's costs. Any character may stand alone, and a whole run of katakana may be a word.
constexpr std::uint64_t kLoneCost = 255;
constexpr std::array<std::uint64_t, 10> kKatakanaCosts{8192, 984, 408, 240, 204, 252, 300, 372, 480, 8192};

bool is_katakana(char16_t c) { return c >= u'ァ' && c <= u'ヾ'; }

// It is the best way to a place: its cost above its last word's length, which is inverted so that a tie goes to the
// longer word.
class Path {
 public:
  static Path start() { return Path(0); }
  static Path none() { return Path(~std::uint64_t{0}); }

  std::size_t last_length() const { return ~bits_ & kLengthMask; }
  void improve(Path before, std::uint64_t cost, std::size_t length) {
    bits_ = std::min(bits_, (before.bits_ | kLengthMask) + cost * (kLengthMask + 1) - length);
  }

 private:
  static constexpr std::uint64_t kLengthMask = 31;
  static_assert(WordsFrom::kLongestWord <= kLengthMask);

  explicit Path(std::uint64_t bits) : bits_(bits) {}
  std::uint64_t bits_;
};

// `text` ends in a zero, which no word has, and paths[0] leads to its first character.
void try_words(const char16_t* text, Path* paths) {
  const WordsFrom& words = WordsFrom::of(text[0]);
  const WordsFrom::Node* node = &words.root();
  const Path before = paths[0];
  paths[1].improve(before, node->cost != WordsFrom::kNoWord ? node->cost : kLoneCost, 1);
  // Where no word ends, the cost is more than that of the characters one by one, so it needs no test.
  static_assert(WordsFrom::kNoWord > WordsFrom::kLongestWord * kLoneCost);
  for (std::size_t length = 2; (node = words.follow(*node, text[length - 1])) != nullptr; ++length)
    paths[length].improve(before, node->cost, length);
}

void try_katakana_run(const char16_t* text, Path* paths) {
  std::size_t length = 1;
  while (length < WordsFrom::kLongestWord && is_katakana(text[length])) ++length;
  if (length < WordsFrom::kLongestWord)
    paths[length].improve(paths[0], kKatakanaCosts[std::min(length, kKatakanaCosts.size() - 1)], length);
}

// The words are found from the last to the first, so they are written backwards.
void write_words(std::string_view run, const Path* paths, Bytes& out) {
  const std::size_t size = run.size() / kCharacterBytes;
  std::size_t words = 0;
  for (std::size_t end = size; end > 0; end -= paths[end].last_length()) ++words;
  char* next = out.room(run.size() + words) + run.size() + words;
  out.extend_to(next);
  for (std::size_t at = size, left = 0; at > 0; --at, --left) {
    const bool ends_word = left == 0;
    left = ends_word ? paths[at].last_length() : left;
    next[-1] = '\n';
    next -= kCharacterBytes + (ends_word ? 1 : 0);
    std::memcpy(next, run.data() + (at - 1) * kCharacterBytes, kCharacterBytes);
  }
}

}  // namespace

void split_by_dictionary(std::string_view run, Bytes& out) {
  thread_local Buffer<char16_t> own_text;
  thread_local Buffer<Path> own_paths;
  const std::size_t size = run.size() / kCharacterBytes;
  char16_t* const text = own_text.room(size + 1);
  Path* const paths = own_paths.room(size + 1);
  for (std::size_t i = 0; i < size; ++i) {
    const char* const bytes = run.data() + i * kCharacterBytes;
    text[i] = static_cast<char16_t>((bytes[0] & 0x0F) << 12 | (bytes[1] & 0x3F) << 6 | (bytes[2] & 0x3F));
    paths[i + 1] = Path::none();
  }
  text[size] = 0;
  paths[0] = Path::start();
  for (std::size_t i = 0; i < size; ++i) {
    try_words(text + i, paths + i);
    if (is_katakana(text[i]) && (i == 0 || !is_katakana(text[i - 1]))) try_katakana_run(text + i, paths + i);
  }
  write_words(run, paths, out);
}

}  // namespace wordlaws
