#include "text/formats/markup_text.h"

#include <algorithm>

#include "core/parse.h"

namespace wordlaws {
namespace {

// Each name has a space on both sides. Any other element is a block, since data's own elements must part its words.
constexpr std::string_view kInlineHtml =
    " a abbr acronym b bdi bdo big cite code data del dfn em font i ins kbd mark nobr q rb ruby s samp small span "
    "strike "
    "strong sub sup time tt u var wbr img ";
constexpr std::string_view kHiddenHtml = " title script style template noscript rt rp svg math iframe object select ";
// These are TEI's, DocBook's and FictionBook's.
constexpr std::string_view kInlineXml =
    " hi emph emphasis foreign name persname placename orgname rs ref term c g m corr sic orig reg abbr expan ex am "
    "add "
    "del supplied unclear damage mentioned socalled distinct said q num anchor milestone pb cb i b u em strong italic "
    "bold sc sub sup span a font ruby rb ";
constexpr std::string_view kHiddenXml = " teiheader cesheader fw rt rp binary script style ";

bool lists(std::string_view names, const std::string& name) { return names.contains(" " + name + " "); }

}  // namespace

MarkupText::Kind MarkupText::kind_of(std::string_view name) const {
  const std::string small = ascii_lower(name);
  const bool is_wanted = std::any_of(only_within_.begin(), only_within_.end(),
                                     [&](const std::string& each) { return same_in_any_case(each, name); });
  if (is_wanted) return {kBlock, true};
  if (lists(is_html_ ? kHiddenHtml : kHiddenXml, small)) return {kHidden, false};
  if (lists(is_html_ ? kInlineHtml : kInlineXml, small)) return {kInline, false};
  if (lists(" br lb w pc ", small)) return {kBreak, false};
  return {!is_html_ && lists(" choice app ", small) ? kChoice : kBlock, false};
}

void MarkupText::open(const MarkupElement& element) {
  auto known = kinds_.find(element.name());
  if (known == kinds_.end()) known = kinds_.emplace(element.name(), kind_of(element.name())).first;
  auto [role, is_wanted] = known->second;
  if (role == kBreak && element.attribute("break") == "no") role = kInline;
  // Project Gutenberg's page numbers stand within the text, even within a word.
  if (role == kInline && is_html_ && element.attribute("class").contains("pagenum")) role = kHidden;
  Level& parent = levels_.back();
  const bool is_alternative = parent.role == kChoice && parent.has_child;
  if (parent.role == kChoice && role == kBlock) role = kInline;
  parent.has_child = true;
  has_met_wanted_ = has_met_wanted_ || is_wanted;
  const Level level{role, parent.is_shown && role != kHidden && !is_alternative, parent.is_within || is_wanted};
  levels_.push_back(level);
  part(role);
}

void MarkupText::close() {
  if (levels_.size() == 1) return;
  if (levels_.back().role == kBlock || levels_.back().has_child) part(levels_.back().role);
  levels_.pop_back();
}

void MarkupText::text(std::string_view characters) {
  Level& level = levels_.back();
  if (level.role == kChoice) return;
  level.has_child = true;
  if (level.is_shown && level.is_within) out_->append(characters);
}

// The space keeps a break between two Chinese characters from being taken for mere wrapping.
void MarkupText::part(Role role) {
  if (!levels_.back().is_shown || (role != kBlock && role != kBreak)) return;
  out_->append(std::string_view(role == kBlock ? "\n\n" : "\n "));
}

}  // namespace wordlaws
