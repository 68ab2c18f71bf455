#include "text/mecab.h"

#include <unicode/ucnv.h>

#include <memory>

#include "core/parse.h"
#include "io/blocks.h"
#include "io/encoding.h"
#include "io/line_filter.h"
#include "io/normal_form.h"
#include "io/shared_library.h"
#include "text/char_context.h"
#include "text/word_rule.h"

namespace wordlaws {
namespace {

class Tagger {
 public:
  Tagger() {
    struct Dictionary {  // These are the first members of mecab_dictionary_info_t.
      const char *file, *charset;
    };
    tagger_ = {function<void*(const char*)>("mecab_new2")("-Owakati"), function<void(void*)>("mecab_destroy")};
    if (!tagger_ ||
        ucnv_compareNames(function<const Dictionary*(void*)>("mecab_dictionary_info")(tagger_.get())->charset,
                          "UTF-8") != 0) {
      throw Error("MeCab has no UTF-8 dictionary; install one (Debian: mecab-ipadic-utf8), or name it in ~/.mecabrc");
    }
  }

  // Returns them with spaces between.
  std::string_view morphemes(std::string_view line) {
    const char* const text = parse_(tagger_.get(), line.data(), line.size());
    if (text == nullptr) throw Error("MeCab cannot parse the line that begins " + in_quotes(line));
    return trimmed(text);
  }

 private:
  template <class Function>
  static Function* function(const char* name) {
    return function_in<Function>("libmecab.so.2", name,
                                 "--mecab needs MeCab; install it (Debian: libmecab2 and mecab-ipadic-utf8)");
  }

  const char* (*parse_)(void*, const char*,
                        std::size_t) = function<const char*(void*, const char*, std::size_t)>("mecab_sparse_tostr2");
  std::unique_ptr<void, void (*)(void*)> tagger_{nullptr, nullptr};
};

}  // namespace

std::size_t last_sentence_cut(std::string_view text) {
  const std::size_t line = text.find_last_of("\r\n") + 1;
  return line > 0 ? line : last_word_cut(text);
}

void split_morphemes(std::string_view text, bool keep_punctuation, Bytes& out) {
  constexpr std::size_t kLongestParse = 1 << 15;  // MeCab's lattice takes a kilobyte for each byte.
  if (const std::size_t valid = valid_utf8_prefix(text); valid < text.size())
    throw BadBytes(text.data() + valid, not_valid_in("UTF-8"));
  thread_local Tagger tagger;
  const auto is_kept = [&](UChar32 c) { return keep_punctuation ? u_isgraph(c) != 0 : makes_word(c); };
  std::string storage;
  for (text = normalised(text, storage); !text.empty();) {
    const std::string_view window = text.substr(0, kLongestParse);
    std::size_t size = window.find_first_of("\r\n") + 1;
    if (size == 0 && window.size() < text.size()) size = last_word_cut(window);
    const std::string_view line = text.substr(0, size > 0 ? size : text.size());
    text.remove_prefix(line.size());
    if (trimmed(line).empty()) continue;
    for (const std::string_view morpheme : split(tagger.morphemes(trimmed(line)), ' ')) {
      if (any_character(morpheme, is_kept)) append_token(out, morpheme);
    }
  }
}

}  // namespace wordlaws
