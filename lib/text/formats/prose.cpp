// The formats text and gutenberg.
#include "text/formats/prose.h"

#include "text/apostrophes.h"
#include "text/char_context.h"
#include "text/documents.h"
#include "text/formats/gutenberg.h"
#include "text/joined.h"
#include "text/mecab.h"
#include "text/refine.h"
#include "text/words.h"

namespace wordlaws {
namespace {

// A footer may come without a header, so a text is found to be Project Gutenberg's only as it is read.
OpenFile open_plain_text(Opening& file) {
  const CorpusOptions& options = file.options;
  if (options.input.format != nullptr) return with_documents(open_prose(std::move(file.text.stream), options), options);
  const auto on_found = [reclassify = file.reclassify](std::string_view what) { reclassify(gutenberg_format(), what); };
  OpenFile words =
      open_prose(without_gutenberg_boilerplate(std::move(file.text), /*is_named=*/false, on_found), options);
  words.check = refuse_joined_formats;
  return with_documents(std::move(words), options);
}

OpenFile open_gutenberg(Opening& file) {
  Stream body = without_gutenberg_boilerplate(std::move(file.text), /*is_named=*/true, nullptr);
  return with_documents(open_prose(std::move(body), file.options), file.options);
}

}  // namespace

// The splitter does the usual case itself; anything more is a second pass.
Tokenizer word_splitter(const CorpusOptions& options) {
  const WordOptions& words = options.words;
  const bool mecab = options.mecab;
  const SplitOptions split{words.keep_case || !words.locale.empty(), words.keep_punctuation};
  const auto first_pass = words.keep_last_apostrophe ? split_keeping_last_apostrophes : split_words;
  if (!mecab && !words.characters && !words.drop_numbers && !words.split_apostrophes && words.locale.empty()) {
    return [=](std::string_view text, Bytes& out) { first_pass(text, out, split); };
  }
  WordOptions rest = words;
  rest.keep_case = words.keep_case || (!mecab && words.locale.empty());
  return [=](std::string_view text, Bytes& out) {
    thread_local Bytes tokens;
    tokens.clear();
    if (mecab) {
      split_morphemes(text, split.keep_punctuation, tokens);
    } else {
      first_pass(text, tokens, split);
    }
    refine_tokens(tokens.view(), rest, is_number, out);
  };
}

OpenFile open_prose(Stream text, const CorpusOptions& options) {
  const bool keeps_apostrophes = options.words.keep_last_apostrophe;
  return {std::move(text),
          options.mecab       ? last_sentence_cut
          : keeps_apostrophes ? after_last_space
                              : last_word_cut,
          word_splitter(options)};
}

OpenFile open_extracted(Stream text, const Format& format, const Opening& file) {
  const auto on_found = [&format, reclassify = file.reclassify](std::string_view what) { reclassify(format, what); };
  return open_prose(without_gutenberg_boilerplate({std::move(text), true}, /*is_named=*/false, on_found), file.options);
}

const Format& text_format() {
  static const Format format{.name = "text", .takes = Format::kAll | Format::kDocuments, .open = open_plain_text};
  return format;
}

const Format& gutenberg_format() {
  static const Format format{.name = "gutenberg", .takes = Format::kAll | Format::kDocuments, .open = open_gutenberg};
  return format;
}

}  // namespace wordlaws
