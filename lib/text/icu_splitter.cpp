#include "text/icu_splitter.h"

#include <unicode/brkiter.h>
#include <unicode/normalizer2.h>
#include <unicode/ustring.h>

#include <memory>
#include <mutex>

#include "io/blocks.h"
#include "io/encoding.h"
#include "io/normal_form.h"
#include "text/word_rule.h"

namespace wordlaws {
namespace {

using icu::UnicodeString;

void require(UErrorCode status) {
  if (status == U_MEMORY_ALLOCATION_ERROR) throw std::bad_alloc();
  if (U_FAILURE(status) != 0) throw Error(std::string("ICU failed: ") + u_errorName(status));
}

class IcuSplitter {
 public:
  IcuSplitter() {
    UErrorCode status = U_ZERO_ERROR;
    breaks_.reset(icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
    nfc_ = icu::Normalizer2::getNFCInstance(status);
    require(status);
    // An iterator loads dictionaries as it meets their scripts, and its cuts depend on which it has. So that they do
    // not depend on what a thread has seen, it meets them all first.
    text_ = u"日本 ゛゛ 한국 ไทย ລາວ ខ្មែរ မြန် ᥖᥭ ᦅᧄ ᨣᨾ ꪕꪒ 𑜁𑜨";
    breaks_->setText(text_);
    while (breaks_->next() != icu::BreakIterator::DONE) continue;
  }

  void split(std::string_view bytes, Bytes& out, SplitOptions options) {
    options_ = options;
    load(bytes);
    breaks_->setText(text_);
    const char16_t* const units = text_.getBuffer();
    for (std::int32_t from = 0, to = 0; (to = breaks_->next()) != icu::BreakIterator::DONE; from = to) {
      write_if_word(units + from, to - from, out);
    }
  }

 private:
  // Decodes, drops what is invisible, and normalises. Spaces become line feeds, to which no mark attaches.
  void load(std::string_view bytes) {
    const auto size = static_cast<std::int32_t>(bytes.size());
    char16_t* const units = units_.room(bytes.size() + 1);
    std::int32_t length = 0, kept = 0;
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(units, size + 1, &length, bytes.data(), size, &status);
    if (status == U_INVALID_CHAR_FOUND) throw BadBytes(bytes.data() + valid_utf8_prefix(bytes), not_valid_in("UTF-8"));
    for (std::int32_t i = 0; i < length; ++i) {
      const char16_t unit = units[i];
      if (is_invisible(unit)) continue;
      const bool narrow_space = unit == kNarrowNoBreakSpace && ublock_getCode(units[i + 1]) != UBLOCK_MONGOLIAN;
      units[kept++] = unit == u' ' || unit == u'\t' || narrow_space ? u'\n' : unit;
    }
    text_.setTo(/*isTerminated=*/0, units, kept);
    if (nfc_->spanQuickCheckYes(text_, status) < kept) {
      std::string unnormalised, storage;
      text_ = UnicodeString::fromUTF8(normalised(text_.toUTF8String(unnormalised), storage));
    }
    require(status);
  }

  void write_if_word(const char16_t* units, std::int32_t length, Bytes& out) {
    bool is_word = false, is_tidy = true, is_visible = false;
    for (std::int32_t i = 0; i < length;) {
      UChar32 c = 0;
      U16_NEXT_UNSAFE(units, i, c);
      is_word = is_word || makes_word(c);
      is_tidy = is_tidy && c != u'_' && c != kCurlyApostrophe && (options_.keep_case || u_tolower(c) == c);
      is_visible = is_visible || (options_.keep_punctuation && is_sign(c));
    }
    if (!is_word && !is_visible) return;
    if (is_tidy || !is_word) return write_line(units, length, out);
    for (; units[0] == u'_'; ++units) --length;
    while (units[length - 1] == u'_') --length;
    UnicodeString word(units, length);
    word.findAndReplace(kCurlyApostrophe, u'\'');
    if (!options_.keep_case) word.toLower(icu::Locale::getRoot());
    UErrorCode status = U_ZERO_ERROR;
    word = nfc_->normalize(word, status);
    require(status);
    write_line(word.getBuffer(), word.length(), out);
  }

  static void write_line(const char16_t* units, std::int32_t length, Bytes& out) {
    char* const bytes = out.room(3 * static_cast<std::size_t>(length) + 1);
    std::int32_t size = 0;
    UErrorCode status = U_ZERO_ERROR;
    u_strToUTF8(bytes, 3 * length + 1, &size, units, length, &status);
    bytes[size] = '\n';
    out.extend_to(bytes + size + 1);
  }

  std::unique_ptr<icu::BreakIterator> breaks_;
  const icu::Normalizer2* nfc_ = nullptr;
  SplitOptions options_;
  Buffer<char16_t> units_;
  UnicodeString text_;
};

}  // namespace

void split_with_icu(std::string_view text, Bytes& out, SplitOptions options) {
  // ICU takes some 30 bytes for each byte of a run, so the threads share one splitter for very long ones.
  if (text.size() > kLongestToken / 16) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    static IcuSplitter shared;
    return shared.split(text, out, options);
  }
  thread_local IcuSplitter own;
  own.split(text, out, options);
}

std::string icu_version() { return U_ICU_VERSION; }

}  // namespace wordlaws
