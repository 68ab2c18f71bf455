// The options that tokenize and wordlaws share.
#pragma once

#include <filesystem>

#include "cli/options.h"
#include "text/corpus.h"
#include "text/refine.h"

namespace wordlaws {

inline void add_corpus_options(Command& command, CorpusOptions& corpus) {
  WordOptions& words = corpus.words;
  add_choice(command, "--format", "Corpus format", kFormats, corpus.format);
  command.repeated_option("--include", "GLOB", "Read only these files of a directory",
                          [&](const std::string& glob) { corpus.include.push_back(glob); });
  command.option("--unit", "UNIT", "word (default), char or ngram:N", [&](const std::string& unit) {
    if (unit.starts_with("ngram:")) return void(corpus.ngram = parse_count(unit.substr(6), 1, 100));
    words.characters = parse_choice(unit, std::array<std::string_view, 3>{"word", "char", "ngram:N"}) == 1;
  });
  command.suggest({"word", "char"});
  command.flag("--keep-case", "Do not put tokens in lower case", words.keep_case);
  command.option("--locale", "NAME", "Lower case as this language does, such as tr", [&](const std::string& name) {
    if (!is_known_locale(name)) throw UsageError(in_quotes(name) + " is not a language's code, such as tr or lt");
    words.locale = name;
  });
  command.flag("--split-apostrophes", "Make l'homme two tokens, l' and homme", words.split_apostrophes);
  command.flag("--drop-numbers", "Leave numbers out", words.drop_numbers);
  command.flag("--keep-punctuation", "Make tokens of punctuation and symbols too", words.keep_punctuation);
  add_count(command, "--drop-repeats", "Leave out passages of this many tokens or more that came before",
            corpus.repeat_length, 2, 10'000);
  add_count(command, "--first", "Take only so many tokens", corpus.first, 1);
  command.flag("--mecab", "Split Japanese into morphemes with MeCab", corpus.mecab);
  command.repeated_option("--speaker", "CODE", "chat: only these speakers, such as CHI or MOT,FAT",
                          [&](const std::string& codes) {
                            for (const std::string_view code : split(codes, ','))
                              corpus.chat.speakers.emplace_back(code);
                          });
  command.flag("--drop-retraced", "chat: leave out words that the speaker repeats or corrects",
               corpus.chat.drop_retraced);
  add_choice(command, "--field", "conllu: the column", kConlluFields, corpus.conllu.field);
  command.flag("--surface", "conllu: tokens as written, not syntactic words", corpus.conllu.surface);
  command.flag("--pitch-only", "midi: notes without their lengths", corpus.midi.pitch_only);
  command.flag("--time-order", "midi: notes in time, not part by part", corpus.midi.time_order);
  command.flag("--drums", "midi: keep the drums", corpus.midi.drums);
  command.check([&] {
    const auto& paths = corpus.input.paths;
    const auto is_directory = [](const std::string& path) { return std::filesystem::is_directory(path); };
    if (!command.given("--manifest") && !command.given("--files-from") &&
        std::none_of(paths.begin(), paths.end(), is_directory))
      command.refuse("--include", "without a directory");
    if (words.keep_case) command.refuse("--locale", "with --keep-case");
    if (corpus.conllu.surface && corpus.conllu.field != ConlluOptions::kForm)
      throw UsageError("--surface tokens have no lemma or part of speech");
  });
}

}  // namespace wordlaws
