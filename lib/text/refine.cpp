#include "text/refine.h"

#include <unicode/brkiter.h>
#include <unicode/casemap.h>
#include <unicode/utext.h>

#include <memory>

#include "io/lines.h"
#include "io/normal_form.h"
#include "io/scan.h"
#include "text/word_rule.h"

namespace wordlaws {
namespace {

bool is_ascii(std::string_view text) {
  char bits = 0;
  for (const char c : text) bits = static_cast<char>(bits | c);
  return (bits & 0x80) == 0;
}

class Refiner {
 public:
  Refiner(const WordOptions& options, NumberTest numbers, Bytes& out)
      : options_(options), is_number_(numbers), out_(out) {}

  void take(std::string_view token) {
    bool ascii = is_ascii(token);
    if (!options_.keep_case) token = lower_case(token, ascii);
    if (!ascii) token = normalised(token, normal_);
    // The apostrophe stays with what it shortens in French and Italian: l' and homme.
    for (std::size_t at = 0; options_.split_apostrophes && (at = token.find('\'', 1)) < token.size() - 1;
         token.remove_prefix(at + 1)) {
      write_word(token.substr(0, at + 1), ascii);
    }
    if (!token.empty()) write_word(token, ascii);
  }

 private:
  std::string_view lower_case(std::string_view token, bool& ascii) {
    if (ascii && options_.locale.empty()) {
      small_ = token;
      for (char& c : small_) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
      return small_;
    }
    small_.clear();
    icu::StringByteSink sink(&small_);
    UErrorCode status = U_ZERO_ERROR;
    icu::CaseMap::utf8ToLower(options_.locale.c_str(), 0, token, sink, nullptr, status);
    ascii = is_ascii(small_);
    return small_;
  }

  void write_word(std::string_view word, bool ascii) {
    if (options_.drop_numbers && is_number_(word)) return;
    if (!options_.characters) return write_line(word, out_);
    if (ascii) {
      for (std::size_t i = 0; i < word.size(); ++i) write_character(word.substr(i, 1));
      return;
    }
    UErrorCode status = U_ZERO_ERROR;
    thread_local const std::unique_ptr<icu::BreakIterator> clusters(
        icu::BreakIterator::createCharacterInstance(icu::Locale::getRoot(), status));
    UText text = UTEXT_INITIALIZER;
    clusters->setText(utext_openUTF8(&text, word.data(), static_cast<std::int64_t>(word.size()), &status), status);
    for (std::int32_t from = 0, to = 0; (to = clusters->next()) != icu::BreakIterator::DONE; from = to)
      write_character(word.substr(from, to - from));
    utext_close(&text);
  }

  void write_character(std::string_view cluster) {
    if (options_.keep_punctuation || any_character(cluster, makes_word)) write_line(cluster, out_);
  }

  const WordOptions& options_;
  NumberTest is_number_;
  Bytes& out_;
  std::string small_, normal_;
};

}  // namespace

bool is_number(std::string_view token) {
  if (token.starts_with("0x") || token.starts_with("0X") || token.starts_with("#x"))
    return token.find_first_not_of("0123456789abcdefABCDEF_", 2) == std::string_view::npos;
  bool after_digit = false, has_digit = false;
  const bool has_other = any_character(token, [&](UChar32 c) {
    const bool is_digit = u_isdigit(c) != 0, is_exponent = after_digit && (c == 'e' || c == 'E');
    after_digit = is_digit || (after_digit && c == '.');
    has_digit = has_digit || is_digit;
    return !is_digit && !is_exponent &&
           (c == 0 || !std::u32string_view(U".,'_/+-٫٬，．").contains(static_cast<char32_t>(c)));
  });
  return has_digit && after_digit && !has_other;
}

void refine_tokens(std::string_view tokens, const WordOptions& options, NumberTest numbers, Bytes& out) {
  thread_local Buffer<std::uint32_t> edges;
  find_tokens(tokens, edges);
  Refiner refiner(options, numbers, out);
  for (std::size_t i = 0; i < edges.size(); i += 2) refiner.take(tokens.substr(edges[i], edges[i + 1] - edges[i]));
}

OpenFile refined(Stream tokens, const WordOptions& options, NumberTest numbers) {
  return {std::move(tokens), after_last_space,
          [=](std::string_view block, Bytes& out) { refine_tokens(block, options, numbers, out); }};
}

bool is_known_locale(const std::string& name) { return *icu::Locale(name.c_str()).getISO3Language() != '\0'; }

}  // namespace wordlaws
