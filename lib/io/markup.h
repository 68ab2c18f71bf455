// XML and HTML as a stream of events. No DTD, external entity or anything else is ever loaded.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace wordlaws {

// An element that is being opened. Names have no prefix, and those of HTML are in lower case.
class MarkupElement {
 public:
  virtual ~MarkupElement() = default;
  // Equal names have the same address as long as the parser lives.
  virtual const char* name() const = 0;
  // It is empty if there is no such attribute.
  virtual std::string_view attribute(std::string_view wanted) const = 0;
};

// Its functions may throw.
class MarkupHandler {
 public:
  virtual ~MarkupHandler() = default;
  virtual void open(const MarkupElement& element) = 0;
  virtual void close() {}
  virtual void text(std::string_view /*characters*/) {}
};

class MarkupParser {
 public:
  virtual ~MarkupParser() = default;
  // The bytes are UTF-8, whatever the document states. It throws Error at a truncated document, and at XML that is not
  // well formed, or that nests or expands beyond reason.
  virtual void feed(std::string_view bytes, bool is_last) = 0;
};

// `file` is for messages.
using MarkupParserMaker = std::unique_ptr<MarkupParser>(std::string file, MarkupHandler& handler);
MarkupParserMaker make_xml_parser, make_html_parser;

// If the text begins with a reference such as &amp; or &#233;, appends its characters and returns its size; else 0.
std::size_t append_html_reference(std::string_view text, std::string& out);
inline constexpr std::size_t kLongestReference = 34;

// Returns the encoding that a document's head states in its declaration or a <meta>, or nothing.
std::string stated_encoding(std::string_view head);

}  // namespace wordlaws
