// The fast path. In three passes over a piece that fits the cache, it classifies and lower-cases the ASCII bytes,
// then the other characters, and then finds the words' edges with bit masks. Runs of Han and kana go to the dictionary,
// and whatever lies between two spaces around a hard character goes to ICU.
#include "text/words.h"

#include <array>
#include <utility>
#include <vector>

#include "core/parse.h"
#include "core/simd.h"
#include "io/blocks.h"
#include "io/lines.h"
#include "text/char_context.h"
#include "text/char_table.h"
#include "text/cjk_splitter.h"
#include "text/word_rule.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "text/words.cpp"
#include <hwy/foreach_target.h>

#include "core/bits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace wordlaws::HWY_NAMESPACE {

using namespace chars;

constexpr std::size_t kPiece = 8192;
constexpr std::uint32_t kPastEnd = kPiece + 1;  // It ends each list of positions.

// Moves each bit of a mask to the next byte's place. The last goes to the next mask, by way of `carry`.
HWY_INLINE std::uint64_t shifted(std::uint64_t mask, std::uint64_t& carry) {
  return mask << 1 | std::exchange(carry, mask >> 63);
}

class FastSplitter {
 public:
  FastSplitter() {
    for (char32_t c = 0; c < ascii_classes_.size(); ++c) ascii_classes_[c] = class_of(c);
  }

  void split(std::string_view text, Bytes& out, SplitOptions options) {
    classify_others(text, classify_ascii(text));
    if (options.keep_case) text.copy(reinterpret_cast<char*>(folded_.data()), text.size());
    find_words(text.size());
    std::size_t done = 0;
    const auto write_until = [&](std::size_t limit) HWY_ATTR {
      options.keep_punctuation ? write_punctuated(text, done, limit, out) : write_easy(limit, out);
    };
    for (const std::uint32_t* hard = hards_.data(); *hard != kPastEnd; ++hard) {
      if (*hard < done) continue;
      std::size_t begin = *hard;
      while (begin > 0 && !is_space(text[begin - 1])) --begin;
      write_until(begin);
      for (done = *hard; done < text.size() && !is_space(text[done]);) ++done;
      split_with_icu(text.substr(begin, done - begin), out, options);
      while (ends_[word_] <= done) ++word_;
    }
    write_until(text.size());
  }

 private:
  // One separator stands before the first byte.
  std::uint8_t* classes() { return class_bytes_.data() + 64; }

  ByteVector look_up_classes(ByteVector bytes) const {
    const ByteTag d;
#if HWY_TARGET == HWY_SCALAR
    return hn::Set(d, hn::GetLane(bytes) < 0x80 ? ascii_classes_[hn::GetLane(bytes)] : kHard);
#else
    static_assert(kHard == 0x80);
    ByteVector found = hn::And(bytes, hn::Set(d, kHard));
    for (std::uint8_t row = 0; row < 0x80; row += 16) {
      // The top bit, which makes the lookup give 0, is set unless the byte is in this row.
      const ByteVector index = hn::SaturatedAdd(hn::Xor(bytes, hn::Set(d, row)), hn::Set(d, 0x70));
      // Highway leaves the indices 16 to 127 undefined: AVX takes their low bits, where NEON and the emulation give 0.
      constexpr bool kTakesLowBits = (HWY_TARGET & (HWY_AVX2 | HWY_AVX3)) != 0;
      const ByteVector defined = kTakesLowBits ? index : hn::And(index, hn::Set(d, 0x8F));
      found = hn::Or(found, hn::TableLookupBytesOr0(hn::LoadDup128(d, ascii_classes_.data() + row), defined));
    }
    return found;
#endif
  }

  // Other bytes are left hard. Returns the end of the list of bytes that begin longer characters.
  const std::uint32_t* classify_ascii(std::string_view text) {
    const ByteTag d;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    const auto is_lead = [](ByteVector v) HWY_ATTR {
      return hn::Eq(hn::And(v, hn::Set(ByteTag(), 0xC0)), hn::Set(ByteTag(), 0xC0));
    };
    std::uint32_t* leads = leads_.data();
    for (std::size_t at = 0; at < text.size(); at += 64) {
      for (std::size_t i = at; i < at + 64; i += hn::Lanes(d)) {
        const ByteVector v = hn::LoadU(d, bytes + i);
        const auto is_capital = hn::Eq(hn::SaturatedSub(hn::Sub(v, hn::Set(d, 'A')), hn::Set(d, 25)), hn::Zero(d));
        hn::StoreU(hn::Or(v, hn::IfThenElseZero(is_capital, hn::Set(d, 0x20))), d, folded_.data() + i);
        hn::StoreU(look_up_classes(v), d, classes() + i);
      }
      const std::uint64_t mask = mask_of(bytes + at, is_lead) & first_bits(text.size() - at);
      if (mask != 0) leads = append_positions(leads, mask, at);
    }
    std::memset(classes() + text.size(), 0, 128);
    return leads;
  }

  // Ill-formed bytes stay hard, and ICU reports them.
  void classify_others(std::string_view text, const std::uint32_t* leads_end) {
    for (const std::uint32_t* lead = leads_.data(); lead < leads_end; ++lead) {
      const std::size_t at = *lead;
      std::uint32_t bytes = 0;
      std::memcpy(&bytes, text.data() + at, sizeof bytes);
      if ((bytes & 0xC0E0) == 0x80C0) {
        const std::uint32_t code = (bytes & 0x1F) << 6 | (bytes >> 8 & 0x3F);
        if (code >= 0x80 && at + 2 <= text.size()) classify<2>(text, at, code);
      } else if ((bytes & 0xC0C0F0) == 0x8080E0) {
        const std::uint32_t code = (bytes & 0x0F) << 12 | (bytes >> 2 & 0xFC0) | (bytes >> 16 & 0x3F);
        if (code >= 0x800 && at + 3 <= text.size()) classify<3>(text, at, code);
      }
    }
  }

  template <std::size_t kSize>
  HWY_INLINE void classify(std::string_view text, std::size_t at, std::uint32_t code) {
    const std::uint32_t entry = table[code];
    auto kind = static_cast<std::uint8_t>(entry >> 24);
    if (kind == kHard || kind == kUnspaced) return;
    std::memcpy(folded_.data() + at, &entry, kSize);
    if (kind > kHard) kind = class_in_context(text, at, classes(), folded());
    std::memset(classes() + at, kind, kSize);
  }

  // Lists where words start and end, a place in each that cannot simply be copied, and the first of each run of hard
  // bytes. A run for the dictionary counts as one word.
  void find_words(std::size_t size) {
    std::uint32_t *starts = starts_.data(), *ends = ends_.data(), *specials = specials_.data(), *hards = hards_.data();
    std::uint64_t word_carry = 0, hangul_carry = 0, run_carry = 0, joiner_carry = 0;
    for (std::size_t at = 0; at <= size; at += 64) {
      const std::uint8_t* const here = classes() + at;
      const auto any = [](const std::uint8_t* from, std::uint8_t bits) HWY_ATTR {
        return ~mask_of(from, [bits](ByteVector v) HWY_ATTR {
          return hn::Eq(hn::And(v, hn::Set(ByteTag(), bits)), hn::Zero(ByteTag()));
        });
      };
      const std::uint64_t after_letter = any(here - 1, kLetter);
      const std::uint64_t joiner = any(here, kJoiner), mark = any(here, kMark), syllable = any(here, kHangul);
      const std::uint64_t word = any(here, kLetter | kDigit) | joiner |
                                 (any(here, kMidLetter) & after_letter & any(here + 1, kLetter)) |
                                 (any(here, kMidNum) & any(here - 1, kDigit) & any(here + 1, kDigit));
      const std::uint64_t hangul = syllable & ~mark, run = syllable & mark;
      const std::uint64_t after_word = shifted(word, word_carry), after_hangul = shifted(hangul, hangul_carry),
                          after_run = shifted(run, run_carry), after_joiner = shifted(joiner, joiner_carry);
      starts = append_positions(starts, (word & ~after_word) | (hangul & ~after_hangul) | (run & ~after_run), at);
      ends = append_positions(ends, (after_word & ~word) | (after_hangul & ~hangul) | (after_run & ~run), at);
      // An underscore joins katakana.
      const std::uint64_t hard =
          any(here, kHard) | (mark & ~run & ~after_letter) | (joiner & after_run) | (run & after_joiner);
      if (hard != 0) hards = append_positions(hards, hard & ~(hard << 1), at);
      if (const std::uint64_t special = joiner | (run & ~after_run)) specials = append_positions(specials, special, at);
    }
    *starts = *ends = *specials = *hards = kPastEnd;
    word_ = special_ = 0;
  }

  // Writes the remaining words that end by `limit`.
  void write_easy(std::size_t limit, Bytes& out) {
    for (; specials_[special_] < limit; ++special_) {
      if (specials_[special_] < starts_[word_]) continue;
      write_plain(specials_[special_], out);
      write_special(word_++, out);
    }
    write_plain(limit, out);
  }

  // Does the same from `at`, with the punctuation and symbols between the words.
  void write_punctuated(std::string_view text, std::size_t at, std::size_t limit, Bytes& out) {
    for (; ends_[word_] <= limit; at = ends_[word_++]) {
      write_signs(text.substr(at, starts_[word_] - at), out);
      const std::string_view word(folded() + starts_[word_], ends_[word_] - starts_[word_]);
      while (specials_[special_] < starts_[word_]) ++special_;
      if (specials_[special_] < ends_[word_] && word.find_first_not_of('_') != std::string_view::npos) {
        write_special(word_, out);
      } else {
        write_line(word, out);
      }
    }
    write_signs(text.substr(at, limit - at), out);
  }

  static void write_signs(std::string_view gap, Bytes& out) {
    for (std::size_t at = 0, from = 0; at < gap.size(); from = at) {
      UChar32 c = 0;
      U8_NEXT_UNSAFE(reinterpret_cast<const std::uint8_t*>(gap.data()), at, c);
      if (c < 0x7F ? c > ' ' : is_sign(c)) write_line(gap.substr(from, at - from), out);
    }
  }

  void write_plain(std::size_t limit, Bytes& out) {
    char* next = out.room(2 * kPiece);
    std::size_t word = word_;
    for (; ends_[word] <= limit; ++word) {
      const char* const from = folded() + starts_[word];
      const std::size_t size = ends_[word] - starts_[word];
      std::memcpy(next, from, 32);
      if (HWY_UNLIKELY(size > 32)) std::memcpy(next, from, size);
      next[size] = '\n';
      next += size + 1;
    }
    out.extend_to(next);
    word_ = word;
  }

  void write_special(std::size_t word, Bytes& out) {
    const std::string_view text(folded() + starts_[word], ends_[word] - starts_[word]);
    classes()[starts_[word]] == kDictionary ? split_by_dictionary(text, out) : write_tidied(text, out);
  }

  // Drops edge underscores and straightens apostrophes.
  static void write_tidied(std::string_view text, Bytes& out) {
    constexpr std::string_view kCurly = "’";
    while (text.starts_with('_')) text.remove_prefix(1);
    while (text.ends_with('_')) text.remove_suffix(1);
    if (text.empty()) return;
    char* next = out.room(text.size() + 1);
    while (!text.empty()) {
      const bool curly = text[0] == kCurly[0] && text.starts_with(kCurly);
      *next++ = curly ? '\'' : text[0];
      text.remove_prefix(curly ? kCurly.size() : 1);
    }
    *next++ = '\n';
    out.extend_to(next);
  }

  const char* folded() const { return reinterpret_cast<const char*>(folded_.data()); }

  alignas(64) std::array<std::uint8_t, 128> ascii_classes_{};
  alignas(64) std::array<std::uint8_t, 64 + kPiece + 128> class_bytes_{};
  alignas(64) std::array<std::uint8_t, kPiece + 128> folded_{};
  std::array<std::uint32_t, kPiece + 32> leads_{}, starts_{}, ends_{}, specials_{}, hards_{};
  std::size_t word_ = 0, special_ = 0;  // These are the next to be written.
};

void split_pieces(std::string_view text, Bytes& out, SplitOptions options) {
  thread_local std::vector<FastSplitter> splitter(1);
  while (!text.empty()) {
    std::size_t size = text.size() <= kPiece ? text.size() : last_word_cut(text.substr(0, kPiece));
    if (size > 0) {
      splitter[0].split(text.substr(0, size), out, options);
    } else {
      for (std::size_t window = 2 * kPiece; size == 0; window *= 2) {
        size = text.size() <= window ? text.size() : last_word_cut(text.substr(0, window));
      }
      split_with_icu(text.substr(0, size), out, options);
    }
    text.remove_prefix(size);
  }
}

}  // namespace wordlaws::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void wordlaws::split_words(std::string_view text, Bytes& out, SplitOptions options) {
  WL_CHOOSE_SIMD(split_pieces)(text, out, options);
}
#endif
