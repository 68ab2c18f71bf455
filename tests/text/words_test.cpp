#include "text/words.h"

#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include "core/parallel.h"
#include "io/normal_form.h"
#include "support/harness.h"
#include "text/char_context.h"
#include "text/icu_splitter.h"

namespace wordlaws {
namespace {

std::string split_in_blocks(const std::string& text, std::size_t block_size, SplitOptions options = {}) {
  const Input input{{"memory"},
                    [&](const std::string&) {
                      return OpenFile{stream_of(text), last_word_cut,
                                      [=](std::string_view block, Bytes& out) { split_words(block, out, options); }};
                    },
                    block_size};
  std::string words;
  read_blocks<int>(input, [](std::string_view, int&) {}, [&](std::string_view tokens, int&) { words += tokens; });
  return words;
}

std::string split_slowly(std::string_view text, SplitOptions options = {}) {
  Bytes words;
  split_with_icu(text, words, options);
  return std::string(words.view());
}

std::string encoded(char32_t c) {
  std::string bytes;
  return icu::UnicodeString(static_cast<UChar32>(c)).toUTF8String(bytes);
}

// Stretches that each mix a few kinds of character, so that every pair of kinds meets both with and without hard ones.
std::string random_text(std::uint64_t seed, int stretches) {
  const std::vector<std::u32string_view> kinds{U"abZEIi",
                                               U"019٣５",
                                               U".,;:'\"_@-",
                                               U"’‘·․，；：．⁄‿＿",
                                               U"éÉßẞİıǅſÅⅫªʰ",
                                               U"ΣΣσςΑάΟϴ·;",
                                               U"дЖЁиЙ",
                                               U"אב׳״\u05B8\"'",
                                               U"\u0301\u0323\u0308\u0345\u0338\u0306\uFE0F\u20E3",
                                               U"कनड\u093C\u094D\u093Eि।\u0958",
                                               U"ক\u09C7\u09BE\u09D7",
                                               U"با\u064E\u0651\u0653،٫",
                                               U"한국어가",
                                               U"\u1100\u1161\u11A8ㄱ",
                                               U"日本語中国々〇",
                                               U"のはがカタナーﾃﾞ゛\u3099",
                                               U"。、！？」「\u3000",
                                               U"ไทยภาษา\u0E31ๆ๑ລາວខ្មမြန",
                                               U"\u00AD\u2060\uFEFF\u200E\u202B\u061C",
                                               U"\u200B\u200C\u200D\u0600",
                                               U"\u00A0\u202F\u2003\u2000\u2028\u0085\r\v\f\x01",
                                               U"\u202Fᠠ᠂\u180E",
                                               U"😀👍🏽🇯🇵©❤ℹ\u200D",
                                               U"𝐀𐐀𠀀𝟘",
                                               U"=<>/(—“"};
  Draws draws(seed);
  std::string text;
  while (stretches-- > 0) {
    std::u32string alphabet(draws.below(2) == 0 ? U"a" : U"");
    for (std::size_t n = 1 + draws.below(4); n > 0; --n) alphabet += kinds[draws.below(kinds.size())];
    if (draws.below(2) == 0) alphabet += static_cast<char32_t>(1 + draws.below(0xD7FF));
    if (draws.below(4) == 0) alphabet += static_cast<char32_t>(0xE000 + draws.below(0x12000));
    for (std::size_t n = draws.below(14); n > 0; --n) text += encoded(alphabet[draws.below(alphabet.size())]);
    if (draws.below(8) > 0) text += " \n\t"[draws.below(3)];
  }
  return text;
}

// Names the first line that differs, since the texts are too long to print.
void require_same_words(const std::string& found, const std::string& expected) {
  const auto at = static_cast<std::size_t>(
      std::mismatch(found.begin(), found.end(), expected.begin(), expected.end()).first - found.begin());
  const std::size_t from = at - std::min<std::size_t>(at, 40);
  REQUIRE(found.substr(from, 80) == expected.substr(from, 80));
}

}  // namespace

TEST_CASE("words follow the rule in the manual", "[simd]") {
  const auto [text, words] = GENERATE(table<std::string, std::string>({
      {"Call me Ishmael.", "call me ishmael"},
      {"Don’t—'tis the whale's, U.S.A. well-known", "don't tis the whale's u.s.a well known"},
      {"3.14 1,000 a,b 1.a _italic_ snake_case __", "3.14 1,000 a b 1 a italic snake_case"},
      {"soft\u00ADhyphen no\u00A0break a\u202F! E\u0301te\u0301", "softhyphen no break a été"},
      {"ΟΔΟΣ Σοφία İ Привет", "οδος σοφία i\u0307 привет"},
      {"제1조 हिन्दी। 日本語の本。", "제 1 조 हिन्दी 日本語 の 本"},
      {"... 😀 ©", ""},
  }));
  CHECK(split_in_blocks(text, 4096) == one_a_line(words));
  CHECK(split_slowly(text) == one_a_line(words));
}

TEST_CASE("the fast path equals ICU on random text at any block size and thread count", "[simd][threads]") {
  const std::string text = random_text(GENERATE(1, 2), 30'000), expected = split_slowly(text);
  for (const auto& [threads, block_size] : {std::pair{1, 1}, {1, 7}, {2, 61}, {16, 1000}, {2, 1 << 17}}) {
    set_thread_count(threads);
    require_same_words(split_in_blocks(text, block_size), expected);
  }
}

TEST_CASE("the fast path equals ICU where punctuation is kept", "[simd]") {
  const SplitOptions options{GENERATE(false, true), true};
  const std::string text = random_text(options.keep_case ? 3 : 4, 30'000);
  require_same_words(split_in_blocks(text, 1 << 17, options), split_slowly(text, options));
}

TEST_CASE("the fast path equals ICU on every character of the basic plane") {
  std::string text;
  for (char32_t c = 0; c < 0x10000; c += c >= 0x3400 && c < 0xA000 ? 97 : 1) {
    if (!U_IS_SURROGATE(c))
      text += fmt::format("{0} A{0}b 1{0}2 a'{0}.a 1,{0}_ 가{0}\u0301 {0}{0} {0}\"{0}\n", encoded(c));
  }
  const SplitOptions options{false, GENERATE(false, true)};
  require_same_words(split_in_blocks(text, 1 << 16, options), split_slowly(text, options));
}

TEST_CASE("the dictionary's search equals ICU's on runs of its own words and of katakana") {
  const std::vector<std::string> parts{"日本",
                                       "語",
                                       "東京都",
                                       "大学院生",
                                       "中华人民共和国",
                                       "研究",
                                       "生命",
                                       "起源",
                                       "々",
                                       "〇",
                                       "ゝ",
                                       "ありがとう",
                                       "ございました",
                                       "は",
                                       "の",
                                       "コンピューター",
                                       "インターナショナル",
                                       "アル",
                                       "ヴ",
                                       "ー",
                                       "ヶ",
                                       "ヾ",
                                       "ヷ",
                                       "ㇰ"};
  Draws draws(5);
  std::string text;
  for (int part = 0; part < 200'000; ++part) {
    const std::uint64_t kind = draws.below(16);
    if (kind < 10) text += parts[draws.below(parts.size())];
    if (kind == 10) text += encoded(static_cast<char32_t>(0x4E00 + draws.below(0x5200)));
    if (kind > 10 && kind < 15) text += encoded(static_cast<char32_t>(0x3041 + draws.below(0xBF)));
    if (kind == 15) text += draws.below(2) == 0 ? "。" : "\n";
  }
  require_same_words(split_in_blocks(text, 1 << 16), split_slowly(text));
}

TEST_CASE("a long cluster of marks is normalised as ICU would do it") {
  const std::u32string_view marks = U"\u0301\u0323\u0308\u0344\u0345\u05B8\u0F73\u0338\u3099\u09BE\U0001D165";
  Draws draws(6);
  std::string text, storage, expected;
  for (const char* base : {"", "a", "ǖ", "\xFF", "か", "\u1100\u1161"}) {
    text += base;
    for (int i = 0; i < 400; ++i) text += encoded(marks[draws.below(marks.size())]);
  }
  UErrorCode status = U_ZERO_ERROR;
  icu::StringByteSink sink(&expected);
  icu::Normalizer2::getNFCInstance(status)->normalizeUTF8(0, text, sink, nullptr, status);
  CHECK(normalised(text, storage) == expected);
  CHECK(normalised(expected, storage).data() == expected.data());
}

TEST_CASE("long stretches without a space are cut safely", "[simd]") {
  const std::string unit = GENERATE("a,", "1.a.", "日本語，", "x", "é_", "ภาษาไทย", "가a");
  std::string text = "begin ";
  while (text.size() < 100'000) text += unit;
  require_same_words(split_in_blocks(text + " end", 4096), split_slowly(text + " end"));
}

TEST_CASE("ill-formed UTF-8 is reported with its line", "[simd]") {
  const std::string bad =
      GENERATE("\xE9t", "\x80", "\xC0\xAF", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "é\xA9", "\xE2\x80");
  CHECK_THROWS_WITH(split_in_blocks("one\ntwo é\nthree a" + bad, GENERATE(3, 4096)),
                    Catch::StartsWith("memory:3: bytes"));
}

TEST_CASE("tokenize equals the plain ICU loop on real books and random text") {
  if (!has_shared()) return;
  const Scratch scratch;
  scratch.write("random.txt", random_text(3, 100'000));
  CHECK(scratch.out(COMPILER R"( -O1 -std=c++23 "$SHARED/baselines/icu_words.cpp" -licuuc -o icu_words || exit
    for book in random.txt "$SHARED"/data/books/{moby,hong,ottsy,udhr}*; do
      ./icu_words <"$book" >expected
      for threads in 1 5; do tokenize --format text --threads $threads "$book" | cmp - expected || exit; done
      echo same
    done | wc -l)") == "8\n");
}

}  // namespace wordlaws
