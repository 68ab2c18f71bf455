// The text of an HTML or XML document, without its tags and without what a reader of it would not see.
#pragma once

#include <unordered_map>
#include <vector>

#include "core/buffer.h"
#include "io/markup.h"

namespace wordlaws {

class MarkupText : public MarkupHandler {
 public:
  // `is_html` is also for XHTML. If there are any names in `only_within`, it takes only the text of those elements.
  MarkupText(bool is_html, std::vector<std::string> only_within)
      : is_html_(is_html), only_within_(std::move(only_within)) {}

  void write_to(Bytes& out) { out_ = &out; }
  bool has_met_wanted() const { return only_within_.empty() || has_met_wanted_; }

  void open(const MarkupElement& element) override;
  void close() override;
  void text(std::string_view characters) override;

 private:
  // A block begins and ends a paragraph, and a break a line. Of a choice's children only the first is text.
  enum Role { kBlock, kBreak, kInline, kHidden, kChoice };
  struct Kind {
    Role role;
    bool is_wanted;
  };
  struct Level {
    Role role;
    bool is_shown, is_within, has_child = false;
  };
  Kind kind_of(std::string_view name) const;
  void part(Role role);

  bool is_html_, has_met_wanted_ = false;
  std::vector<std::string> only_within_;
  std::unordered_map<const char*, Kind> kinds_;
  std::vector<Level> levels_{{kInline, true, only_within_.empty()}};
  Bytes* out_ = nullptr;
};

}  // namespace wordlaws
