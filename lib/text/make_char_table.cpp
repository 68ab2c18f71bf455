// Run by the build: writes the source of char_table.h's table to the file that its argument names.
// A character is called easy only if its properties say so and ICU's iterator, whose rules are tailored, agrees.
#include <unicode/brkiter.h>
#include <unicode/normalizer2.h>
#include <unicode/uscript.h>

#include <fstream>
#include <memory>
#include <string>

#include "text/char_table.h"
#include "text/word_rule.h"

namespace {

using icu::UnicodeString;
using namespace wordlaws;
using namespace wordlaws::chars;

std::string utf8(const UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
}

UnicodeString lower(UChar32 c) { return UnicodeString(c).toLower(icu::Locale::getRoot()); }

int nfc_check(UChar32 c) { return u_getIntPropertyValue(c, UCHAR_NFC_QUICK_CHECK); }
bool is_stable(UChar32 c) { return nfc_check(c) == UNORM_YES && u_getCombiningClass(c) == 0; }

bool is_unspaced(UChar32 c) {
  const int script = u_getIntPropertyValue(c, UCHAR_SCRIPT);
  return script == USCRIPT_HAN || script == USCRIPT_HIRAGANA ||
         u_getIntPropertyValue(c, UCHAR_WORD_BREAK) == U_WB_KATAKANA;
}

// ICU looks a run up in its compatibility form, and takes only these scripts and the mark of a long vowel.
bool is_looked_up_as_it_is(UChar32 c) {
  const int script = u_getIntPropertyValue(c, UCHAR_SCRIPT);
  return (script == USCRIPT_HAN || script == USCRIPT_HIRAGANA || script == USCRIPT_KATAKANA || c == U'ー') &&
         u_getIntPropertyValue(c, UCHAR_NFKC_QUICK_CHECK) == UNORM_YES && makes_word(c) && U8_LENGTH(c) == 3;
}

bool lowers_in_place(UChar32 c) {
  const UnicodeString small = lower(c);
  return small.length() == 1 && U8_LENGTH(small[0]) == U8_LENGTH(c) && (small[0] == c || is_stable(small[0]));
}

class Classifier {
 public:
  explicit Classifier(UErrorCode& status)
      : breaks_(icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status)) {}

  std::uint8_t classify(UChar32 c) {
    if (c == kNarrowNoBreakSpace) return kNarrowSpace;
    if (U_IS_SURROGATE(c) || is_invisible(c) || nfc_check(c) == UNORM_NO || !lowers_in_place(c)) return kHard;
    if (u_getIntPropertyValue(c, UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT) return kHard;
    const int kind = u_getIntPropertyValue(c, UCHAR_WORD_BREAK);
    if (kind == U_WB_EXTEND) return is_unspaced(c) ? kHard : mark_class(c);
    if (!is_stable(c)) return kHard;
    if (is_unspaced(c)) return is_looked_up_as_it_is(c) ? kDictionary : std::uint8_t{kUnspaced};
    return makes_word(c) ? word_class(c, kind) : punctuation_class(c, kind);
  }

 private:
  std::uint8_t mark_class(UChar32 c) {
    if (makes_word(c) || !joins(u"a", c, u"a") || !joins(u"a", c, u"'a") || lower(c)[0] != c) return kHard;
    if (nfc_check(c) == UNORM_MAYBE) return kComposing;
    return u_getCombiningClass(c) != 0 ? std::uint8_t{kOrderedMark} : kLetter | kMark;
  }

  std::uint8_t word_class(UChar32 c, int kind) {
    if (c >= 0xAC00 && c <= 0xD7A3) return joins(u"가", c, u"가") && parts(u"a", c, u"1") ? kHangul : kHard;
    if (kind == U_WB_NUMERIC) return joins(u"1,", c, u"a") ? kDigit : kHard;
    if (!joins(u"a'", c, u"1") || u_getIntPropertyValue(c, UCHAR_SCRIPT) == USCRIPT_HANGUL) return kHard;
    if (kind == U_WB_HEBREW_LETTER) return kHebrew;
    if (c == U'Σ') return kSigma;
    return kind == U_WB_ALETTER ? kLetter : kHard;
  }

  std::uint8_t punctuation_class(UChar32 c, int kind) {
    if (c == '_') return joins(u"a", c, u"1") ? kJoiner : kHard;
    if (ublock_getCode(c) == UBLOCK_MONGOLIAN) return kHard;  // A narrow space before it is not a space.
    if (kind == U_WB_REGIONAL_INDICATOR || !parts(u"a", c, u"1") || !parts(u"1", c, u"a")) return kHard;
    const int mid = (joins(u"a", c, u"a") ? kMidLetter : 0) | (joins(u"1", c, u"1") ? kMidNum : 0);
    return static_cast<std::uint8_t>(mid != 0 && c >= 0x80 ? kWideMid | mid : mid);
  }

  bool joins(const UnicodeString& before, UChar32 c, const UnicodeString& after) {
    return segments(before + c + after) == 1;
  }
  bool parts(const UnicodeString& before, UChar32 c, const UnicodeString& after) {
    return segments(before + c + after) == 3;
  }

  int segments(const UnicodeString& text) {
    breaks_->setText(text);
    int count = 0;
    while (breaks_->next() != icu::BreakIterator::DONE) ++count;
    return count;
  }

  std::unique_ptr<icu::BreakIterator> breaks_;
};

}  // namespace

int main(int argc, char** argv) {
  UErrorCode status = U_ZERO_ERROR;
  Classifier classifier(status);
  if (argc != 2 || U_FAILURE(status) != 0) return 1;
  std::ofstream out(argv[1]);
  out << "#include \"text/char_table.h\"\nconst std::array<std::uint32_t, 0x10000> wordlaws::chars::table{\n";
  for (UChar32 c = 0; c < 0x10000; ++c) {
    std::uint32_t entry = 0;
    const std::string bytes = lowers_in_place(c) ? utf8(lower(c)) : "";
    for (std::size_t i = 0; i < bytes.size(); ++i) entry |= std::uint32_t{static_cast<std::uint8_t>(bytes[i])} << 8 * i;
    out << (entry | std::uint32_t{classifier.classify(c)} << 24) << "U,\n";
  }
  out << "};\n";
  out.close();
  return out ? 0 : 1;
}
