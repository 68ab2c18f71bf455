// EPUB: a ZIP archive whose package file lists its pages in the order of reading.
#include <charconv>
#include <filesystem>

#include "core/parse.h"
#include "io/filter.h"
#include "io/zip.h"
#include "text/formats/markup_text.h"
#include "text/formats/prose.h"

namespace wordlaws {
namespace {

std::string percent_decoded(std::string_view address) {
  std::string path;
  for (std::size_t at = 0; at < address.size() && address[at] != '#'; ++at) {
    unsigned char byte = 0;
    const bool is_escape = address[at] == '%' && at + 2 < address.size() &&
                           std::from_chars(&address[at + 1], &address[at] + 3, byte, 16).ptr == &address[at] + 3;
    path += is_escape ? static_cast<char>(byte) : address[at];
    at += is_escape ? 2 : 0;
  }
  return path;
}

// It reads the container, which names the package file, and then that.
struct Package : MarkupHandler {
  void open(const MarkupElement& element) override {
    const std::string_view name = element.name();
    if (name == "rootfile" && path.empty()) path = element.attribute("full-path");
    if (name == "itemref") spine.emplace_back(element.attribute("idref"));
    if (name != "item") return;
    // The page of navigation only repeats the headings, and a picture has no text.
    const bool is_page = element.attribute("media-type").contains("ml") &&
                         !element.attribute("media-type").contains("svg") &&
                         !element.attribute("properties").contains("nav");
    const std::filesystem::path file =
        std::filesystem::path(path).parent_path() / percent_decoded(element.attribute("href"));
    pages[std::string(element.attribute("id"))] = is_page ? file.lexically_normal().string() : "";
  }

  std::string path;
  std::map<std::string, std::string> pages;  // They are by id.
  std::vector<std::string> spine;
};

class EpubReader : public Filter {
 public:
  explicit EpubReader(Stream stream) : Filter(std::move(stream)), archive_(input()) {
    parse("META-INF/container.xml", make_xml_parser, package_);
    parse(std::string(package_.path), make_xml_parser, package_);
    if (archive_.find("rights.xml") || archive_.find("sinf.xml")) throw Error("the book is encrypted");
  }

 private:
  bool produce(Bytes& out) override {
    if (next_ == package_.spine.size()) return false;
    const auto page = package_.pages.find(package_.spine[next_++]);
    with_file_name(input(), [&] {
      if (page == package_.pages.end()) throw Error("its spine names a page that its manifest lacks");
      if (page->second.empty()) return;
      // The pages should be XHTML, but many are not well formed.
      MarkupText text(/*is_html=*/true, {});
      text.write_to(out);
      parse(page->second, make_html_parser, text);
    });
    out.append(std::string_view("\n\n"));
    return true;
  }

  void parse(const std::string& name, MarkupParserMaker& make_parser, MarkupHandler& handler) {
    TextStream file = as_text(memory_stream(name, archive_.entry(name)), "");
    const std::string encoding = stated_encoding(file.stream.peek(kHeadSize));
    make_parser(name, handler)->feed(checked_text(std::move(file), encoding).peek_all(), /*is_last=*/true);
  }

  ZipArchive archive_;
  Package package_;
  std::size_t next_ = 0;
};

// Its first entry should be `mimetype`, but is not always.
Evidence recognise_epub(const Head& head) {
  const bool is_book = head.bytes.starts_with("PK\3\4") &&
                       (head.bytes.contains("application/epub+zip") || head.bytes.contains("META-INF/container.xml"));
  return is_book ? Evidence::kSignature : Evidence::kNone;
}

OpenFile open_epub(Opening& file) {
  const Stream named = memory_stream(file.text.stream.name(), "");
  return open_extracted(with_file_name(named, [&] { return filtered<EpubReader>(std::move(file.text.stream)); }),
                        epub_format(), file);
}

}  // namespace

const Format& epub_format() {
  static const Format format{.name = "epub",
                             .extensions = ".epub ",
                             .confirms = [](const Head& head) { return head.bytes.starts_with("PK"); },
                             .recognise = recognise_epub,
                             .may_be_binary = true,
                             .takes = Format::kAll,
                             .open = open_epub};
  return format;
}

}  // namespace wordlaws
