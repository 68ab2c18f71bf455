// HTML, split into tags and text as the HTML Standard says. libxml2's parser is not used, since before 2.14 it knows
// only HTML 4: it drops what follows </html>, takes <header> for part of the head, and takes <![endif]> for text.
#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "core/parse.h"
#include "io/lines.h"
#include "io/markup.h"

namespace wordlaws {
namespace {

constexpr std::size_t kIncomplete = std::string_view::npos;

constexpr bool ends_name(char c) { return is_space(c) || c == '/' || c == '>'; }

struct TagKind {
  explicit TagKind(const std::string& own) : name(own) {
    const auto is_in = [&](std::string_view names) { return names.contains(" " + own + " "); };
    is_void = is_in(" area base br col embed hr img input link meta param source track wbr ");
    is_raw = is_in(" script style title textarea ");
    ends_its_like = is_in(" p li dd dt td th tr option rt rp a ");
  }

  std::string name;
  bool is_void;        // It has no content.
  bool is_raw;         // Its content is not markup, and is not shown.
  bool ends_its_like;  // It closes one of its kind that is still open.
};

class HtmlElement final : public MarkupElement {
 public:
  HtmlElement(const TagKind& kind, std::string_view attributes) : kind_(kind), attributes_(attributes) {}

  const char* name() const override { return kind_.name.c_str(); }
  std::string_view attribute(std::string_view wanted) const override {
    for (std::size_t at = 1; (at = attributes_.find(wanted, at)) != std::string_view::npos; ++at) {
      std::string_view value = attributes_.substr(at + wanted.size());
      if (!is_space(attributes_[at - 1]) || !value.starts_with('=')) continue;
      value = trimmed(value.substr(1));
      if (value.find_first_of("\"'") == 0) return value.substr(1, value.find(value[0], 1) - 1);
      return {value.begin(), std::find_if(value.begin(), value.end(), is_space)};
    }
    return {};
  }

 private:
  const TagKind& kind_;
  std::string_view attributes_;
};

// Returns the place of the tag's >, which a quoted value may hold too.
std::size_t end_of_tag(std::string_view text, std::size_t at) {
  for (bool expects_value = false; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '>') return at;
    if (expects_value && (c == '"' || c == '\'')) at = text.find(c, at + 1);
    if (at == std::string_view::npos) break;
    expects_value = c == '=' || (expects_value && is_space(c));
  }
  return kIncomplete;
}

// Each of the take_ functions returns how many bytes it took, or kIncomplete if it must see more.
class HtmlParser final : public MarkupParser {
 public:
  HtmlParser(std::string file, MarkupHandler& handler) : file_(std::move(file)), handler_(handler) {}

  void feed(std::string_view bytes, bool is_last) override {
    pending_ += bytes;
    // A long tag is looked at again only when there is twice as much of it.
    if (!is_last && pending_.size() < 2 * stuck_size_) return;
    std::string_view text = pending_;
    for (std::size_t size = 0; !text.empty() && (size = take_next(text, is_last)) != kIncomplete;)
      text.remove_prefix(size);
    stuck_size_ = text.size();
    pending_.erase(0, pending_.size() - stuck_size_);
    if (stuck_size_ > kLongestRecord || (is_last && stuck_size_ > 0))
      throw Error(fmt::format("{}: {} is never closed, so the page is truncated", file_, in_quotes(pending_)));
  }

 private:
  std::size_t take_next(std::string_view text, bool is_last) {
    if (text[0] != '<' && text[0] != '&') {
      const std::string_view plain = text.substr(0, 1024).substr(0, text.substr(0, 1024).find('<'));
      return take_text(plain.substr(0, plain.find('&')));
    }
    if (!is_last && text.size() < kLongestReference) return kIncomplete;
    if (text[0] == '&') {
      characters_.clear();
      const std::size_t size = append_html_reference(text, characters_);
      handler_.text(size > 0 ? std::string_view(characters_) : "&");
      return std::max<std::size_t>(size, 1);
    }
    const char next = text.size() > 1 ? text[1] : ' ';
    if (is_ascii_letter(next) || (next == '/' && text.size() > 2 && is_ascii_letter(text[2]))) return take_tag(text);
    if (text.starts_with("<!--")) return size_through(text, "-->", 2);
    return next == '!' || next == '?' || next == '/' ? size_through(text, ">", 1) : take_text("<");
  }

  static std::size_t size_through(std::string_view text, std::string_view ending, std::size_t from) {
    const std::size_t at = text.find(ending, from);
    return at == std::string_view::npos ? kIncomplete : at + ending.size();
  }

  std::size_t take_text(std::string_view characters) {
    handler_.text(characters);
    return characters.size();
  }

  std::size_t take_tag(std::string_view text) {
    const bool closes = text[1] == '/';
    const std::string_view name(text.begin() + (closes ? 2 : 1), std::find_if(text.begin() + 2, text.end(), ends_name));
    const auto name_end = static_cast<std::size_t>(name.end() - text.begin());
    const std::size_t end = end_of_tag(text, name_end);
    if (end == kIncomplete) return kIncomplete;
    const TagKind& kind = kind_of(name);
    // XHTML, as in an EPUB, closes any element so.
    const bool is_empty = text[end - 1] == '/' && (end - 1 == name_end || ends_name(text[end - 2]) ||
                                                   text[end - 2] == '"' || text[end - 2] == '\'');
    if (closes) {
      // A browser takes a </p> or a </br> that closes nothing for an empty element.
      if (!close(kind) && (kind.name == "p" || kind.name == "br")) open(kind, "", /*is_empty=*/true);
    } else if (kind.is_raw && !is_empty) {
      return size_of_raw(text, end, kind.name);
    } else {
      open(kind, text.substr(name_end, end - name_end), is_empty);
    }
    return end + 1;
  }

  static std::size_t size_of_raw(std::string_view text, std::size_t at, std::string_view name) {
    for (; (at = text.find("</", at)) != std::string_view::npos; at += 2) {
      if (same_in_any_case(text.substr(at + 2, name.size()), name)) return size_through(text, ">", at);
    }
    return kIncomplete;
  }

  const TagKind& kind_of(std::string_view name) {
    constexpr std::size_t kMostNames = 10'000, kLongestName = 64;
    const std::string small = ascii_lower(name.substr(0, kLongestName));
    if (const auto known = kinds_.find(small); known != kinds_.end()) return known->second;
    const std::string kept = kinds_.size() < kMostNames ? small : "div";
    return kinds_.try_emplace(kept, kept).first->second;
  }

  // Beyond a depth at which browsers stop nesting too, elements count as empty.
  void open(const TagKind& kind, std::string_view attributes, bool is_empty) {
    constexpr std::size_t kDeepest = 256, kNear = 4;
    if (kind.ends_its_like &&
        std::count(open_.end() - static_cast<std::ptrdiff_t>(std::min(open_.size(), kNear)), open_.end(), &kind) > 0)
      close(kind);
    handler_.open(HtmlElement(kind, attributes));
    if (is_empty || kind.is_void || open_.size() == kDeepest) return handler_.close();
    open_.push_back(&kind);
  }

  // Closes the element and all within it. Returns false if it is not open.
  bool close(const TagKind& kind) {
    const auto found = std::find(open_.rbegin(), open_.rend(), &kind);
    if (found == open_.rend()) return false;
    for (auto count = found - open_.rbegin(); count >= 0; --count) {
      open_.pop_back();
      handler_.close();
    }
    return true;
  }

  std::string file_, pending_, characters_;
  MarkupHandler& handler_;
  std::size_t stuck_size_ = 0;
  std::unordered_map<std::string, TagKind> kinds_;
  std::vector<const TagKind*> open_;
};

}  // namespace

std::unique_ptr<MarkupParser> make_html_parser(std::string file, MarkupHandler& handler) {
  return std::make_unique<HtmlParser>(std::move(file), handler);
}

}  // namespace wordlaws
