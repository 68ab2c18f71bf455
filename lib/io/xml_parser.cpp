// XML, through libxml2.
#include <fmt/format.h>
#include <libxml/SAX2.h>
#include <libxml/parserInternals.h>

#include <exception>

#include "core/error.h"
#include "core/parse.h"
#include "io/encoding.h"
#include "io/markup.h"

namespace wordlaws {
namespace {

const char* characters(const xmlChar* text) { return reinterpret_cast<const char*>(text); }
const xmlChar* xml_characters(const char* text) { return reinterpret_cast<const xmlChar*>(text); }

class XmlElement final : public MarkupElement {
 public:
  // An attribute is five pointers: its name, prefix and namespace, and the two ends of its value.
  XmlElement(const xmlChar* name, const xmlChar** attributes, int count)
      : name_(name), attributes_(attributes), count_(count) {}

  const char* name() const override { return characters(name_); }
  std::string_view attribute(std::string_view wanted) const override {
    for (const xmlChar** each = attributes_; each != attributes_ + 5 * count_; each += 5) {
      if (characters(each[0]) == wanted) return {characters(each[3]), characters(each[4])};
    }
    return {};
  }

 private:
  const xmlChar* name_;
  const xmlChar** attributes_;
  std::ptrdiff_t count_;
};

class XmlParser final : public MarkupParser {
 public:
  XmlParser(std::string file, MarkupHandler& handler) : file_(std::move(file)), handler_(handler) {
    [[maybe_unused]] static const bool is_ready = [] {
      xmlInitParser();
      return true;
    }();
    xmlSAXHandler sax = callbacks();
    context_ = xmlCreatePushParserCtxt(&sax, nullptr, nullptr, 0, nullptr);
    if (context_ == nullptr) throw std::bad_alloc();
    context_->_private = this;
    xmlCtxtUseOptions(context_, XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_IGNORE_ENC);
  }
  XmlParser(const XmlParser&) = delete;
  ~XmlParser() override {
    xmlFreeDoc(context_->myDoc);
    xmlFreeParserCtxt(context_);
  }

  void feed(std::string_view bytes, bool is_last) override {
    constexpr std::size_t kLargestChunk = 1 << 16;
    // People put blank lines before the declaration, which XML forbids.
    while (fed_ == 0 && !bytes.empty() && is_space(bytes[0])) bytes.remove_prefix(1);
    do {
      const std::string_view chunk = bytes.substr(0, kLargestChunk);
      bytes.remove_prefix(chunk.size());
      fed_ += chunk.size();
      xmlParseChunk(context_, chunk.data(), static_cast<int>(chunk.size()), is_last && bytes.empty() ? 1 : 0);
      if (failure_) std::rethrow_exception(failure_);
      if (context_->wellFormed == 0) throw fault("the XML is malformed");
    } while (!bytes.empty());
  }

 private:
  // Before libxml2 2.13, xmlStopParser frees the input that a callback's caller may still be reading.
  static void halt(xmlParserCtxt* context) {
#if LIBXML_VERSION >= 21300
    xmlStopParser(context);
#else
    context->disableSAX = 1;
#endif
  }

  // An exception must not pass through libxml2, so it is kept for `feed`. An entity's text has a context of its own.
  template <class Work>
  static void guarded(void* context, const Work& work) {
    auto* const own = static_cast<xmlParserCtxt*>(context);
    XmlParser& parser = *static_cast<XmlParser*>(own->_private);
    try {
      if (!parser.failure_) work(parser);
    } catch (...) {
      parser.failure_ = std::current_exception();
    }
    if (parser.failure_) halt(own);
  }

  Error fault(std::string_view message) const {
    return Error{fmt::format("{}:{}: {}", file_, context_->inputNr > 0 ? context_->inputTab[0]->line : 1, message)};
  }

  Error malformed(const xmlError& error) const {
#if LIBXML_VERSION >= 21300
    if (error.code == XML_ERR_RESOURCE_LIMIT) return fault("its parts are too large, or its entities expand too far");
#endif
    const bool is_at_end = error.code == XML_ERR_DOCUMENT_END || error.code == XML_ERR_RESERVED_XML_NAME ||
                           error.code == XML_ERR_TAG_NOT_FINISHED;
    if (is_at_end && depth_ > 0) return fault("the XML ends within an element, so it is truncated");
    if (is_at_end)
      return fault("more follows the XML's root; if files were joined, name them apart, or else try --format html");
    return fault(fmt::format("the XML is malformed ({}); --format html forgives such faults",
                             printable(split(error.message != nullptr ? error.message : "", '\n')[0])));
  }

  void open(const XmlElement& element) {
    constexpr int kDeepest = 1000;
    if (++depth_ > kDeepest) throw fault("its elements are nested over 1,000 deep");
    handler_.open(element);
  }

  // A document's own entities come first. Those of a DTD that is not loaded are most often HTML's.
  xmlEntity* entity_named(const xmlChar* name) {
    xmlDoc* const document = context_->myDoc;
    xmlEntity* entity = xmlGetDocEntity(document, name);
    if (std::string text; entity == nullptr && append_html_reference(fmt::format("&{};", characters(name)), text) > 0) {
      if (document->intSubset == nullptr) xmlCreateIntSubset(document, xml_characters("x"), nullptr, nullptr);
      entity =
          xmlAddDocEntity(document, name, XML_INTERNAL_GENERAL_ENTITY, nullptr, nullptr, xml_characters(text.c_str()));
    }
    if (entity == nullptr) {
      throw fault(fmt::format(
          "the entity &{}; is not defined within the file; if you trust it, pipe it through xmllint --noent --loaddtd",
          characters(name)));
    }
    // Entities may add ten times the document's size, and a megabyte.
    expanded_ += 20 + static_cast<std::uint64_t>(entity->length);
    if (expanded_ > (std::uint64_t{1} << 20) + 10 * fed_) throw fault("its entities expand to far more than its size");
    return entity;
  }

  static xmlSAXHandler callbacks() {
    xmlSAXHandler sax{};
    sax.initialized = XML_SAX2_MAGIC;
    sax.startDocument = xmlSAX2StartDocument;
    sax.internalSubset = xmlSAX2InternalSubset;
    sax.characters = sax.ignorableWhitespace = sax.cdataBlock = [](void* context, const xmlChar* text, int size) {
      guarded(context,
              [&](XmlParser& parser) { parser.handler_.text({characters(text), static_cast<std::size_t>(size)}); });
    };
    // An external entity is left undefined, and so can never be loaded.
    sax.entityDecl = [](void* context, const xmlChar* name, int type, const xmlChar*, const xmlChar*,
                        xmlChar* content) {
      if (type == XML_INTERNAL_GENERAL_ENTITY) xmlSAX2EntityDecl(context, name, type, nullptr, nullptr, content);
    };
    sax.getEntity = [](void* context, const xmlChar* name) {
      xmlEntity* entity = nullptr;
      if (static_cast<xmlParserCtxt*>(context)->inSubset == 0)
        guarded(context, [&](XmlParser& parser) { entity = parser.entity_named(name); });
      return entity;
    };
    sax.startElementNs = [](void* context, const xmlChar* name, const xmlChar*, const xmlChar*, int, const xmlChar**,
                            int count, int, const xmlChar** attributes) {
      guarded(context, [&](XmlParser& parser) { parser.open({name, attributes, count}); });
    };
    sax.endElementNs = [](void* context, const xmlChar*, const xmlChar*, const xmlChar*) {
      guarded(context, [](XmlParser& parser) {
        --parser.depth_;
        parser.handler_.close();
      });
    };
    // The error is const only from libxml2 2.12 on.
    sax.serror = [](void* context, auto error) {
      if (error->level == XML_ERR_FATAL && context != nullptr)
        guarded(context, [&](XmlParser& parser) { throw parser.malformed(*error); });
    };
    return sax;
  }

  std::string file_;
  MarkupHandler& handler_;
  xmlParserCtxt* context_ = nullptr;
  std::exception_ptr failure_;
  std::uint64_t fed_ = 0, expanded_ = 0;
  int depth_ = 0;
};

}  // namespace

std::unique_ptr<MarkupParser> make_xml_parser(std::string file, MarkupHandler& handler) {
  return std::make_unique<XmlParser>(std::move(file), handler);
}

}  // namespace wordlaws
