#include "text/char_context.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "core/parse.h"
#include "text/char_table.h"

namespace wordlaws {
namespace {

using namespace chars;

// An ill-formed or cut-off character has the class kHard.
struct Char {
  char32_t code;
  std::size_t begin, end;
  std::uint8_t kind() const { return class_of(code); }
};

const std::uint8_t* unsigned_bytes(std::string_view text) { return reinterpret_cast<const std::uint8_t*>(text.data()); }

// Beyond either end of the text there is a space.
Char char_at(std::string_view text, std::size_t begin) {
  std::size_t end = begin;
  UChar32 c = ' ';
  if (begin < text.size()) U8_NEXT(unsigned_bytes(text), end, text.size(), c);
  return {static_cast<char32_t>(c), begin, end};
}

Char char_before(std::string_view text, std::size_t end) {
  auto begin = static_cast<std::int32_t>(end);
  UChar32 c = ' ';
  if (end > 0) U8_PREV(unsigned_bytes(text), 0, begin, c);
  return {static_cast<char32_t>(c), static_cast<std::size_t>(begin), end};
}

bool is_movable(std::uint8_t kind) { return kind == kOrderedMark || kind == kComposing; }
bool is_combining(std::uint8_t kind) { return kind == (kLetter | kMark) || is_movable(kind); }
bool is_base_letter(std::uint8_t kind) { return kind == kLetter || kind == kSigma || kind == kHebrew; }
bool is_mid(std::uint8_t kind) { return (kind & kMid) != 0; }

bool is_nfc(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  static const icu::Normalizer2* const nfc = icu::Normalizer2::getNFCInstance(status);
  return nfc != nullptr && nfc->isNormalizedUTF8(text, status) != 0;
}

// Returns whether NFC leaves a mark as it is, before and after lower-casing.
bool mark_stays(std::string_view text, const Char& mark, const char* folded) {
  constexpr std::size_t kLongestCluster = 24;
  Char base = char_before(text, mark.begin);
  if (mark.kind() == kOrderedMark && !is_movable(base.kind())) return true;
  while (is_movable(base.kind()) && mark.end - base.begin <= kLongestCluster) base = char_before(text, base.begin);
  const std::string_view raw = text.substr(base.begin, mark.end - base.begin), small(folded + base.begin, raw.size());
  return raw.size() <= kLongestCluster && is_nfc(raw) && (raw == small || is_nfc(small));
}

bool is_plainly_cased(const Char& c) {
  const auto category = U_GET_GC_MASK(static_cast<UChar32>(c.code));
  return is_base_letter(c.kind()) && (category & (U_GC_LU_MASK | U_GC_LL_MASK)) != 0;
}

// Returns whether there is a boundary before `middle`, judged from it and its two neighbours.
bool can_cut(std::uint8_t before, std::uint8_t middle, std::uint8_t after) {
  if (!is_mid(middle)) return false;
  if (before == 0 || before == kHangul || before == kDictionary || before == kUnspaced || is_mid(before)) return true;
  if (before == kLetter) return (middle & kMidLetter) == 0 || after == kDigit;
  return before == kDigit && ((middle & kMidNum) == 0 || after == kLetter);
}

}  // namespace

std::uint8_t class_in_context(std::string_view text, std::size_t at, const std::uint8_t* classes, const char* folded) {
  const Char self = char_at(text, at), next = char_at(text, self.end);
  const std::uint8_t kind = self.kind(), before = at > 0 ? classes[at - 1] : 0;
  if (is_mid(kind)) {
    const bool joins = ((kind & kMidLetter) != 0 && (before & kLetter) != 0 && is_base_letter(next.kind())) ||
                       ((kind & kMidNum) != 0 && before == kDigit && next.kind() == kDigit);
    return joins ? kJoiner : 0;
  }
  if (is_movable(kind)) return mark_stays(text, self, folded) ? kLetter | kMark : kHard;
  if (kind == kSigma) return is_plainly_cased(next) ? kLetter : kHard;
  if (kind == kHebrew) return next.code == '\'' || next.code == '"' || is_combining(next.kind()) ? kHard : kLetter;
  if (kind == kNarrowSpace) return ublock_getCode(static_cast<UChar32>(next.code)) == UBLOCK_MONGOLIAN ? kHard : 0;
  return kHard;
}

std::size_t last_word_cut(std::string_view text) {
  std::uint8_t after = kHard;
  for (Char middle = char_before(text, text.size()); middle.end > 0;) {
    if (middle.code < 0x80 && is_space(static_cast<char>(middle.code))) return middle.end;
    const Char before = char_before(text, middle.begin);
    // A separator may still be joined to a hard character: an emoji to a joiner, a quotation mark to Hebrew.
    const bool is_free = middle.kind() == 0 && middle.code != '"' &&
                         u_hasBinaryProperty(static_cast<UChar32>(middle.code), UCHAR_EXTENDED_PICTOGRAPHIC) == 0;
    const bool follows_easy = middle.kind() == 0 && before.kind() < kMark;
    if (is_free || follows_easy || can_cut(before.kind(), middle.kind(), after)) return middle.begin;
    after = middle.kind();
    middle = before;
  }
  return 0;
}

}  // namespace wordlaws
