#include "text/corpus.h"

#include "core/notify.h"
#include "io/encoding.h"
#include "io/output.h"
#include "text/char_context.h"
#include "text/gutenberg.h"
#include "text/words.h"

namespace wordlaws {

Corpus::Corpus(CorpusOptions options)
    : options_(std::move(options)), input_{options_.input.paths, [this](const std::string& path) {
                                             return open(path);
                                           }} {}

OpenFile Corpus::open(const std::string& path) {
  TextStream text = open_text(path, options_.input.encoding);
  const std::string name = text.stream.name();
  const bool is_auto = options_.format == Format::kAuto && !options_.input.tokens;
  if (is_auto) refuse_binary(text.stream);
  if (is_auto && options_.detect_tokens) refuse_own_output(text.stream);
  if (options_.input.tokens || (is_auto && options_.detect_tokens && has_one_token_a_line(text.stream))) {
    if (is_auto) note(name + ": one token a line, so taken as tokens; --format text would split it into words");
    formats_.emplace_back("tokens");
    return {std::move(text.stream)};
  }
  formats_.emplace_back(options_.format == Format::kGutenberg ? "gutenberg" : "text");
  if (options_.format == Format::kText) return {std::move(text.stream), last_word_cut, split_words};
  // A footer may come without a header, so under kAuto every text is watched for boilerplate.
  const auto on_found = [this, name, is_auto] {
    formats_.back() = "gutenberg";
    if (is_auto) note(name + ": format gutenberg: header, credits and licence left out");
  };
  return {without_gutenberg_boilerplate(std::move(text), on_found), last_word_cut, split_words};
}

void print_tokens(const Corpus& corpus) {
  struct Nothing {};
  bool any = false;
  read_blocks<Nothing>(
      corpus.input(), [](std::string_view, Nothing&) {},
      [&](std::string_view tokens, Nothing&) {
        write_stdout(tokens);
        any = any || !tokens.empty();
      });
  if (!any) note(corpus.input().name() + ": no tokens");
}

}  // namespace wordlaws
