// Vertical corpora: a word on each line, with its tags in further columns.
#include <fmt/format.h>

#include <set>

#include "core/parse.h"
#include "io/line_filter.h"
#include "io/markup.h"
#include "text/formats/annotated.h"
#include "text/formats/fields.h"
#include "text/formats/format.h"
#include "text/refine.h"

namespace wordlaws {
namespace {

struct VerticalLayout {
  char separator = '\t';
  std::size_t width = 1, word = 0;
  bool has_header = false;
  bool is_plain = false;  // The columns alone show it to be vertical.

  std::vector<std::string_view> columns_of(std::string_view line) const {
    return separator == '\t' ? split(line, '\t') : words_in(line);
  }
};

// Tags are few, short and not numbers. Between spaces they must also be in capitals, or any text might pass.
bool holds_tags(const std::vector<std::string_view>& column, char separator) {
  constexpr std::size_t kShortSample = 50;
  const auto is_tag = [&](std::string_view field) {
    return !field.empty() && !field.contains(' ') && !to_real(field) &&
           (separator == '\t' || ascii_lower(field) != field || !is_ascii_letter(field[0]));
  };
  const auto is_capitals = [](std::string_view field) {
    return std::none_of(field.begin(), field.end(), [](char c) { return (c >= 'a' && c <= 'z') || (c & 0x80) != 0; });
  };
  const auto share = [&](const auto& test) {
    return static_cast<double>(std::count_if(column.begin(), column.end(), test)) / static_cast<double>(column.size());
  };
  const bool are_few =
      column.size() >= kShortSample && 2 * std::set(column.begin(), column.end()).size() <= column.size();
  const bool has_letters =
      share([](std::string_view field) { return is_ascii_letter(field.empty() ? ' ' : field[0]); }) > 0.5;
  return share(is_tag) >= 0.9 && ((share(is_capitals) >= 0.9 && has_letters) || (are_few && separator == '\t'));
}

VerticalLayout vertical_layout(std::string_view head) {
  constexpr std::array<std::string_view, 4> kWordNames{"word", "token", "form", "wordform"};
  std::vector<std::string_view> lines = first_lines(head, 400);
  std::erase_if(lines, [](std::string_view line) {
    return is_structure(line) || line == "EOS" || (line[0] == '#' && !line.contains('\t'));
  });
  VerticalLayout layout;
  if (lines.empty()) return layout;
  if (!lines[lines.size() / 2].contains('\t')) layout.separator = ' ';
  layout.width = layout.columns_of(lines[lines.size() / 2]).size();
  std::vector<std::vector<std::string_view>> columns(layout.width);
  for (const std::string_view line : lines) {
    const auto fields = layout.columns_of(line);
    for (std::size_t i = 0; i < layout.width && fields.size() == layout.width; ++i) columns[i].push_back(fields[i]);
  }
  if (layout.width == 1 || 10 * columns[0].size() < 9 * lines.size())
    return layout.separator == '\t' ? layout : VerticalLayout();
  const auto first = layout.columns_of(lines[0]);
  const auto named =
      std::find_if(first.begin(), first.end(), [&](std::string_view name) { return is_among(name, kWordNames); });
  const auto is_index = [](std::string_view field) { return to_real(field).has_value(); };
  constexpr std::array<std::string_view, 5> kTagNames{"pos", "tag", "upos", "lemma", "label"};
  layout.has_header =
      named != first.end() && first.size() == layout.width &&
      std::any_of(first.begin(), first.end(), [&](std::string_view name) { return is_among(name, kTagNames); });
  while (layout.word + 2 < layout.width &&
         std::all_of(columns[layout.word].begin(), columns[layout.word].end(), is_index))
    ++layout.word;
  if (layout.has_header) layout.word = static_cast<std::size_t>(named - first.begin());
  const auto has_prose = [](const auto& column) {
    return 3 * static_cast<std::size_t>(std::count_if(column.begin(), column.end(), is_prose)) > column.size();
  };
  const auto& words = columns[layout.word];
  // Between spaces the tags must come next, or any table might pass.
  const auto after_word = columns.begin() + static_cast<std::ptrdiff_t>(std::min(layout.word + 1, layout.width - 1));
  layout.is_plain = lines.size() >= 3 && !has_prose(words) && !std::all_of(words.begin(), words.end(), is_index) &&
                    std::none_of(columns.begin(), columns.end(),
                                 [&](const auto& column) { return has_prose(column) && !column[0].contains(",*"); }) &&
                    std::any_of(after_word, layout.separator == '\t' ? columns.end() : after_word + 1,
                                [&](const auto& column) { return holds_tags(column, layout.separator); });
  return layout;
}

class VerticalReader : public LineFilter {
 public:
  VerticalReader(Stream stream, const VerticalLayout& layout, bool keeps_punctuation)
      : LineFilter(std::move(stream)), layout_(layout), keeps_punctuation_(keeps_punctuation) {}

 private:
  void take_line(std::string_view line, Bytes& out) override {
    if (is_structure(line)) {
      has_tags_ = has_tags_ || trimmed(line).starts_with('<');
      return;
    }
    const auto columns = layout_.columns_of(line);
    if (layout_.width > 1 && (columns.size() == 1 || columns.size() > 2 * layout_.width ||
                              (layout_.separator == ' ' && columns.size() != layout_.width))) {
      if (line == "EOS" || line[0] == '#') return;
      throw fault(fmt::format(
          "this line does not have the {} columns of the first; if files were joined, name them apart", layout_.width));
    }
    if (layout_.has_header && header_.empty()) header_ = line;
    if (line == header_) return;
    std::string_view word = trimmed(columns[std::min(layout_.word, columns.size() - 1)]);
    if (layout_.width == 1 && words_in(word).size() > 4) throw fault("this is prose among lines of one word");
    std::string decoded;
    while (has_tags_ && word.contains('&')) {
      const std::size_t size = append_html_reference(word, decoded);
      if (size == 0) decoded += word[0];
      word.remove_prefix(std::max<std::size_t>(size, 1));
    }
    write_annotated(decoded.empty() ? word : decoded.append(word), keeps_punctuation_, out);
  }
  void take_end(Bytes& /*out*/) override {}

  VerticalLayout layout_;
  bool keeps_punctuation_, has_tags_ = false;
  std::string header_;
};

// Without columns, <s> and <unk> may be a language model's tokens, so only a tag with attributes shows structure.
Evidence recognise_vertical(const Head& head) {
  std::size_t words = 0, single = 0, tabbed = 0;
  bool has_attributes = false;
  for (const std::string_view line : head.lines) {
    has_attributes = has_attributes || (is_structure(line) && line.contains("=\""));
    if (is_structure(line)) continue;
    ++words;
    tabbed += trimmed(line).contains('\t') ? 1 : 0;
    single += line.find_first_of(" \t") == std::string_view::npos && !line.contains('<') && line.size() < 40 ? 1 : 0;
  }
  const bool begins_with_tag = !head.lines.empty() && head.lines[0].starts_with('<') && is_structure(head.lines[0]);
  if (begins_with_tag && words >= 2 && !(ascii_lower(head.lines[0]) + ascii_lower(head.lines[1])).contains("html") &&
      ((10 * tabbed >= 9 * words && 4 * words >= head.lines.size()) ||
       (has_attributes && single == words && words >= head.lines.size() / 2)))
    return Evidence::kSignature;
  const bool may_have_columns = 2 * tabbed > words || (words > 0 && single == 0 && head.lines.back().size() < 80);
  return may_have_columns && vertical_layout(head.bytes).is_plain ? Evidence::kShape : Evidence::kNone;
}

OpenFile open_vertical(Opening& file) {
  const VerticalLayout layout = vertical_layout(file.text.stream.peek(kHeadSize));
  return refined(filtered<VerticalReader>(std::move(file.text.stream), layout, file.options.words.keep_punctuation),
                 file.options.words);
}

}  // namespace

const Format& vertical_format() {
  static const Format format{.name = "vertical",
                             .extensions = ".vrt .vert ",
                             .recognise = recognise_vertical,
                             .takes = Format::kAll & ~Format::kSplitting,
                             .open = open_vertical};
  return format;
}

}  // namespace wordlaws
