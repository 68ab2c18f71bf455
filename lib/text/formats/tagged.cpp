// Text whose words are written word/TAG, word_TAG or word|TAG.
#include <set>

#include "core/parse.h"
#include "io/line_filter.h"
#include "text/formats/annotated.h"
#include "text/formats/format.h"
#include "text/refine.h"
#include "text/word_rule.h"

namespace wordlaws {
namespace {

// Returns the place of the separator before an item's tag, or npos. After an underscore, a tag has no small letters.
std::size_t tag_place(std::string_view item, char separator) {
  constexpr std::size_t kLongestTag = 24;
  const std::size_t at = item.rfind(separator);
  if (at == std::string_view::npos || at == 0 || at + 1 == item.size()) return std::string_view::npos;
  const std::string_view tag = item.substr(at + 1);
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto is_wide = [](char c) { return (c & 0x80) != 0; };
  const bool is_tag = tag.size() <= kLongestTag && !is_digit(tag[0]) &&
                      (tag.size() <= 3 || std::none_of(tag.begin(), tag.end(), is_wide)) &&
                      (separator == '/' || std::none_of(tag.begin(), tag.end(), is_small));
  return is_tag ? at : std::string_view::npos;
}

// Returns 0 unless nearly all the items have tags, and share them. One token a line is never tagged text.
char tag_separator(const std::vector<std::string_view>& lines) {
  constexpr std::size_t kMostItems = 1000, kShortSample = 100;
  for (const char separator : {'/', '_', '|'}) {
    const auto has_it = [&](std::string_view line) { return line.contains(separator); };
    if (std::none_of(lines.begin(), lines.end(), has_it)) continue;
    std::size_t items = 0, tagged = 0, counted_lines = 0;
    std::set<std::string_view> tags;
    for (const std::string_view line : lines) {
      if (items > kMostItems || (items > 50 && 2 * tagged < items)) break;
      if (is_structure(line) || line.starts_with("===") || line.starts_with("*x*")) continue;
      ++counted_lines;
      for (const std::string_view item : words_in(line)) {
        const std::size_t at = tag_place(item, separator);
        items += item != "[" && item != "]" ? 1 : 0;
        tagged += at != std::string_view::npos ? 1 : 0;
        if (at != std::string_view::npos) tags.insert(item.substr(at));
      }
    }
    if (items >= 3 && 2 * items > 3 * counted_lines && 10 * tagged >= 9 * items &&
        (items < kShortSample || 2 * tags.size() < items))
      return separator;
  }
  return 0;
}

class TaggedReader : public LineFilter {
 public:
  TaggedReader(Stream stream, char separator, bool keeps_punctuation)
      : LineFilter(std::move(stream)), separator_(separator), keeps_punctuation_(keeps_punctuation) {}

 private:
  // A few words lack a tag in any corpus, and a word may hold a space.
  void take_line(std::string_view line, Bytes& out) override {
    constexpr int kMostUntagged = 5;
    if (is_structure(line) || line.starts_with("*x*")) return;
    for (const std::string_view item : words_in(line)) {
      const std::size_t at = item.rfind(separator_);
      const bool has_tag = at != std::string_view::npos && at > 0;
      if (!has_tag && !any_character(item, makes_word)) continue;
      untagged_ = has_tag ? 0 : untagged_ + 1;
      if (untagged_ > kMostUntagged) throw fault("these words have no tags; if files were joined, name them apart");
      // The Penn Treebank writes 1\/2, and its empty elements are no words.
      std::string word(item.substr(0, has_tag ? at : item.size()));
      for (std::size_t slash = 0; (slash = word.find("\\/", slash)) != std::string::npos;) word.erase(slash, 1);
      if (!item.ends_with("-NONE-")) write_annotated(word, keeps_punctuation_, out);
    }
  }
  void take_end(Bytes& /*out*/) override {
    if (untagged_ > 1) throw fault("the last words have no tags; if files were joined, name them apart");
  }

  char separator_;
  bool keeps_punctuation_;
  int untagged_ = 0;
};

OpenFile open_tagged(Opening& file) {
  const char found = tag_separator(first_lines(file.text.stream.peek(kHeadSize), kHeadLines));
  return refined(filtered<TaggedReader>(std::move(file.text.stream), found != 0 ? found : '/',
                                        file.options.words.keep_punctuation),
                 file.options.words);
}

}  // namespace

const Format& tagged_format() {
  static const Format format{
      .name = "tagged",
      .recognise = [](const Head& head) { return tag_separator(head.lines) != 0 ? Evidence::kShape : Evidence::kNone; },
      .takes = Format::kAll & ~Format::kSplitting,
      .open = open_tagged};
  return format;
}

}  // namespace wordlaws
