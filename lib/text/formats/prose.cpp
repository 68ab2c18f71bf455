// The formats text and gutenberg.
#include "text/formats/prose.h"

#include "text/char_context.h"
#include "text/formats/gutenberg.h"
#include "text/formats/unwrap.h"
#include "text/mecab.h"
#include "text/refine.h"
#include "text/words.h"

namespace wordlaws {

const Format& gutenberg_format();

namespace {

// The splitter does the usual case itself; anything more is a second pass.
Tokenizer word_splitter(const WordOptions& words, bool mecab) {
  const SplitOptions split{words.keep_case || !words.locale.empty(), words.keep_punctuation};
  if (!mecab && !words.characters && !words.drop_numbers && !words.split_apostrophes && words.locale.empty()) {
    return [split](std::string_view text, Bytes& out) { split_words(text, out, split); };
  }
  WordOptions rest = words;
  rest.keep_case = words.keep_case || (!mecab && words.locale.empty());
  return [=](std::string_view text, Bytes& out) {
    thread_local Bytes tokens;
    tokens.clear();
    if (mecab) {
      split_morphemes(text, split.keep_punctuation, tokens);
    } else {
      split_words(text, tokens, split);
    }
    refine_tokens(tokens.view(), rest, is_number, out);
  };
}

// A footer may come without a header, so a text is found to be Project Gutenberg's only as it is read.
OpenFile open_without_boilerplate(Opening& file, bool is_named) {
  const auto is_found = std::make_shared<bool>(is_named);
  const auto found = [is_found, reclassify = file.reclassify](std::string_view detail) {
    if (!std::exchange(*is_found, true)) reclassify(gutenberg_format(), detail);
  };
  Stream body =
      without_gutenberg_boilerplate(std::move(file.text), [found] { found(": header, credits and licence left out"); });
  if (is_plainly_wrapped(body)) found(": wrapped lines joined");
  return open_prose(*is_found ? unwrapped(std::move(body)) : std::move(body), file.options);
}

OpenFile open_plain_text(Opening& file) {
  if (file.options.format == nullptr) return open_without_boilerplate(file, /*is_named=*/false);
  return open_prose(std::move(file.text.stream), file.options);
}

OpenFile open_gutenberg(Opening& file) { return open_without_boilerplate(file, /*is_named=*/true); }

}  // namespace

OpenFile open_prose(Stream text, const CorpusOptions& options) {
  return {std::move(text), options.mecab ? last_sentence_cut : last_word_cut,
          word_splitter(options.words, options.mecab)};
}

const Format& text_format() {
  static const Format format{.name = "text", .takes = Format::kAll, .open = open_plain_text};
  return format;
}

const Format& gutenberg_format() {
  static const Format format{.name = "gutenberg", .takes = Format::kAll, .open = open_gutenberg};
  return format;
}

}  // namespace wordlaws
