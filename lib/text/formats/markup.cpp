// HTML and XML.
#include <fmt/format.h>

#include "core/parse.h"
#include "io/filter.h"
#include "text/detect.h"
#include "text/formats/fields.h"
#include "text/formats/markup_text.h"
#include "text/formats/prose.h"

namespace wordlaws {
namespace {

class MarkupReader : public Filter {
 public:
  MarkupReader(Stream stream, MarkupParserMaker& make_parser, MarkupText text)
      : Filter(std::move(stream)), text_(std::move(text)), parser_(make_parser(input().name(), text_)) {}

 private:
  bool produce(Bytes& out) override {
    const std::string_view bytes = input().peek(1 << 16);
    refuse_what_follows(bytes);
    text_.write_to(out);
    parser_->feed(bytes, /*is_last=*/bytes.empty());
    input().skip(bytes.size());
    if (bytes.empty() && !text_.has_met_wanted())
      throw Error(input().name() + ": no element is called as --text-field says");
    return !bytes.empty();
  }

  // Browsers show what follows a page's end, and so text and other pages may.
  void refuse_what_follows(std::string_view bytes) {
    for (const std::string_view ending : {"</html>", "</HTML>"}) {
      const auto* const found =
          static_cast<const char*>(memmem(bytes.data(), bytes.size(), ending.data(), ending.size()));
      if (found == nullptr) continue;
      const std::string_view rest = trimmed({found + ending.size(), bytes.end()});
      const Format& format = detect_format(rest, "");
      const bool is_stray_tag = &format == &xml_format() && !rest.starts_with("<?xml");
      if (&format == &html_format() || &format == &text_format() || is_stray_tag) continue;
      throw Error(
          fmt::format("{}: a file of format {} follows the page; name them apart", input().name(), format.name));
    }
  }

  MarkupText text_;
  std::unique_ptr<MarkupParser> parser_;
};

// Returns the head in lower case from its first element on, or nothing if anything but a prologue comes before that.
std::string from_first_element(std::string_view head) {
  while ((head = trimmed(head)).starts_with("<!") || head.starts_with("<?")) {
    std::string_view ending = head.starts_with("<!--") ? "-->" : ">";
    if (ending == ">" && head.find('[') < head.find('>')) ending = "]>";
    const std::size_t end = head.find(ending);
    if (end == std::string_view::npos) return "";
    head.remove_prefix(end + ending.size());
  }
  return head.size() > 2 && head[0] == '<' && is_ascii_letter(head[1]) ? ascii_lower(head) : "";
}

std::string_view name_of_first(std::string_view markup) {
  return markup.empty() ? "" : markup.substr(1, markup.find_first_of(" \t\r\n/>") - 1);
}

bool has_element(std::string_view markup, std::string_view name) {
  for (std::size_t at = 0; (at = markup.find(fmt::format("<{}", name), at)) != std::string_view::npos; ++at) {
    if (name_of_first(markup.substr(at)) == name) return true;
  }
  return false;
}

// Markdown may begin with a tag too, but few of its lines have one.
bool is_full_of_tags(const Head& head) {
  const auto has_one = [](std::string_view line) { return line.contains("</") || trimmed(line).starts_with('<'); };
  const auto is_markdown = [](std::string_view line) {
    return line.starts_with("# ") || line.starts_with("## ") || line.starts_with("```");
  };
  return std::none_of(head.lines.begin(), head.lines.end(), is_markdown) &&
         (trimmed(head.bytes).ends_with('>') ||
          5 * static_cast<std::size_t>(std::count_if(head.lines.begin(), head.lines.end(), has_one)) >=
              head.lines.size());
}

Evidence recognise_html(const Head& head) {
  constexpr std::array<std::string_view, 20> kOpeners{"head", "body",   "meta", "link",    "title",   "script", "style",
                                                      "div",  "p",      "h1",   "h2",      "h3",      "table",  "ul",
                                                      "pre",  "center", "br",   "article", "section", "span"};
  if (!trimmed(head.bytes).starts_with('<')) return Evidence::kNone;
  const std::string opening = ascii_lower(trimmed(head.bytes).substr(0, 1024)), markup = from_first_element(head.bytes);
  const std::string_view name = name_of_first(markup);
  // A document type that follows an element of another kind is that of a second file.
  const bool is_typed =
      opening.contains("<!doctype html") &&
      (is_among(name, kOpeners) || name == "base" ||
       opening.find("<!doctype html") < opening.find(fmt::format("<{}", name.empty() ? "html" : name)));
  if (is_typed || (name == "html" && (head.lines.size() == 1 || markup.find('<', 1) != std::string::npos)))
    return Evidence::kSignature;
  const bool is_fragment =
      is_among(name, kOpeners) && !opening.starts_with("<?xml") && markup.contains("</") && head.extension != ".xml";
  // WikiExtractor's documents have no root, and their text is not escaped.
  const bool is_extracted = opening.starts_with("<doc id=");
  return is_extracted || (is_fragment && is_full_of_tags(head)) ? Evidence::kFirstLine : Evidence::kNone;
}

// A language model's tokens begin with <s> or <unk>, and are no markup.
Evidence recognise_xml(const Head& head) {
  const std::string_view text = trimmed(head.bytes);
  if (text.starts_with("<?xml")) return Evidence::kSignature;
  if (!text.starts_with('<')) return Evidence::kNone;
  const std::string markup = from_first_element(text);
  const std::string_view name = name_of_first(markup), tag = std::string_view(markup).substr(0, markup.find('>'));
  if (name.empty() || ((name == "s" || name == "unk") && !tag.contains('='))) return Evidence::kNone;
  const bool has_markup = markup.contains("</") || tag.contains("=\"");
  return text.starts_with("<!DOCTYPE") || (has_markup && is_full_of_tags(head)) ? Evidence::kFirstLine
                                                                                : Evidence::kNone;
}

bool has_tag(const Head& head) {
  return head.bytes.contains("</") || head.bytes.contains("/>") || ascii_lower(head.bytes).contains("<p>");
}

OpenFile open_markup(Opening& file, const Format& format) {
  const bool is_xml = &format == &xml_format();
  const std::string_view head = file.text.stream.peek(kHeadSize);
  const std::string elements = from_first_element(head), encoding = stated_encoding(head);
  if (name_of_first(elements) == "mediawiki" && file.options.text_field.empty()) {
    throw Error(file.text.stream.name() +
                ": this is a MediaWiki dump, whose text is in wiki markup; pipe it through "
                "wikiextractor --json -o - FILE");
  }
  // Where XML has elements of the usual names, the others are about the text.
  std::vector<std::string> only_within;
  const auto is_present = [&](std::string_view name) { return has_element(elements, name); };
  if (!file.options.text_field.empty()) {
    only_within.push_back(file.options.text_field);
  } else if (is_xml && std::any_of(kTextNames.begin(), kTextNames.end(), is_present)) {
    only_within.assign(kTextNames.begin(), kTextNames.end());
  }
  MarkupText text(!is_xml || name_of_first(elements) == "html", std::move(only_within));
  Stream plain = filtered<MarkupReader>(checked_text(std::move(file.text), encoding),
                                        is_xml ? make_xml_parser : make_html_parser, std::move(text));
  return open_extracted(std::move(plain), format, file);
}

}  // namespace

const Format& html_format() {
  static const Format format{.name = "html",
                             .extensions = ".html .htm .xhtml ",
                             .confirms = has_tag,
                             .recognise = recognise_html,
                             .takes = Format::kAll | Format::kElements,
                             .open = [](Opening& file) { return open_markup(file, html_format()); }};
  return format;
}

const Format& xml_format() {
  static const Format format{.name = "xml",
                             .extensions = ".xml .tei ",
                             .confirms = has_tag,
                             .recognise = recognise_xml,
                             .takes = Format::kAll | Format::kElements,
                             .open = [](Opening& file) { return open_markup(file, xml_format()); }};
  return format;
}

}  // namespace wordlaws
