#include "text/formats/annotated.h"

#include "core/parse.h"
#include "io/line_filter.h"
#include "text/word_rule.h"

namespace wordlaws {

namespace {

bool has_text_between_tags(std::string_view line) {
  for (std::size_t end = 0; (end = line.find("</", end + 1)) != std::string_view::npos;) {
    if (!trimmed(line.substr(0, end)).ends_with('>')) return true;
  }
  return false;
}

}  // namespace

void write_annotated(std::string_view word, bool keeps_punctuation, Bytes& out) {
  // These are the Penn Treebank's brackets.
  constexpr std::array<std::string_view, 6> kBrackets{"-LRB-", "-RRB-", "-LCB-", "-RCB-", "-LSB-", "-RSB-"};
  if (word.empty()) return;
  if (keeps_punctuation || (any_character(word, makes_word) && !(word[0] == '-' && is_among(word, kBrackets))))
    append_token(out, word);
}

bool is_structure(std::string_view line) {
  line = trimmed(line);
  const bool is_tag = line.size() > 2 && line.starts_with('<') && line.ends_with('>') && !line.contains('\t') &&
                      !has_text_between_tags(line);
  return line.empty() || is_tag || line.starts_with("-DOCSTART-") ||
         (line.starts_with("# ") && !line.contains('\t') && words_in(line).size() > 4);
}

}  // namespace wordlaws
