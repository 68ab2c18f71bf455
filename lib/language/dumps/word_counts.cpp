// A frequency list as a language, in which a word is a message of its code points.
#include <unicode/utf8.h>

#include "io/count_list.h"
#include "io/normal_form.h"
#include "language/dumps/dump.h"

namespace wordlaws {

RawDump read_word_counts(Stream& stream, bool vouches) {
  CountReader list(stream, vouches);
  Language language{{}, std::nullopt, {""}};
  std::unordered_map<std::string, int> symbols;
  std::string storage;
  std::uint64_t tokens = 0;
  while (list.next()) {
    const std::string_view word = normalised(list.word(), storage);
    tokens += list.count();
    Utterance& said = language.utterances.emplace_back(Utterance{"", {}, static_cast<double>(list.count())});
    for (std::size_t at = 0, size = 0; at < word.size(); at += size) {
      size = 1 + U8_COUNT_TRAIL_BYTES(word[at]);
      const auto [entry, is_new] =
          symbols.try_emplace(std::string(word.substr(at, size)), static_cast<int>(language.symbol_names.size()));
      if (is_new) language.symbol_names.push_back(entry->first);
      said.message.push_back(entry->second);
    }
  }
  language.listed_tokens = tokens;
  const char* const format = list.layout().is_ours() ? "rankfreq table" : "frequency list";
  return {format, RawDump::kStated, Weighting::kAuto, {std::move(language)}};
}

}  // namespace wordlaws
