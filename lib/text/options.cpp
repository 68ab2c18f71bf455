#include "text/options.h"

#include <fmt/format.h>

namespace wordlaws {

std::string CorpusOptions::describe() const {
  std::vector<std::string> given;
  const auto add = [&](bool is_given, std::string text) {
    if (is_given) given.push_back("--" + std::move(text));
  };
  add(!input.encoding.empty(), "encoding " + input.encoding);
  add(words.characters, "unit char");
  add(ngram > 1, fmt::format("unit ngram:{}", ngram));
  add(words.keep_case, "keep-case");
  add(!words.locale.empty(), "locale " + words.locale);
  add(words.split_apostrophes, "split-apostrophes");
  add(words.drop_numbers, "drop-numbers");
  add(words.keep_punctuation, "keep-punctuation");
  add(repeat_length > 0, fmt::format("drop-repeats {}", repeat_length));
  add(first > 0, fmt::format("first {}", first));
  add(mecab, "mecab");
  add(!chat.speakers.empty(), fmt::format("speaker {}", fmt::join(chat.speakers, ",")));
  add(chat.drop_retraced, "drop-retraced");
  add(conllu.field != ConlluOptions::kForm, fmt::format("field {}", kConlluFields.at(conllu.field)));
  add(conllu.surface, "surface");
  add(midi.pitch_only, "pitch-only");
  add(midi.time_order, "time-order");
  add(midi.drums, "drums");
  return fmt::format("{}", fmt::join(given, " "));
}

}  // namespace wordlaws
