// Common Lisp, Scheme, Emacs Lisp and Clojure.
#include "core/parse.h"
#include "io/line_filter.h"
#include "text/formats/format.h"
#include "text/formats/lexing.h"
#include "text/refine.h"

namespace wordlaws {
namespace {

constexpr ByteSet kEndsAtom(" \t\v\f()[]{}\";'`,");

class LispReader : public LineFilter {
 public:
  LispReader(Stream stream, std::string_view extension)
      : LineFilter(std::move(stream)), is_emacs_(extension == ".el"), is_clojure_(extension.starts_with(".clj")) {}

 private:
  // Each of the take_ functions returns how many bytes it took.
  void take_line(std::string_view line, Bytes& out) override {
    while (!line.empty()) {
      const std::size_t size = in_string_           ? take_string(line)
                               : comment_depth_ > 0 ? take_comment(line)
                               : in_bars_           ? take_atom(line, out)
                                                    : take_next(line, out);
      line.remove_prefix(std::min(size, line.size()));
    }
    if (in_bars_) atom_ += ' ';
    if (atom_.size() > kLongestToken) throw fault_at(opened_at_, "a |symbol| is over 1 MiB");
  }

  void take_end(Bytes& /*out*/) override {
    if (in_string_ || comment_depth_ > 0 || in_bars_)
      throw fault_at(opened_at_, "a string, comment or |symbol| is never closed");
    if (depth_ > 0) throw fault_at(form_at_, "a parenthesis is never closed, so the file is truncated or malformed");
  }

  std::size_t take_next(std::string_view text, Bytes& out) {
    opened_at_ = line_number();
    switch (text[0]) {
      case ' ':
        return text.find_first_not_of(' ');
      case ';':
        return text.size();
      case '"':
        in_string_ = true;
        ends_datum();
        return 1;
      case '(':
        form_at_ = depth_++ == 0 ? line_number() : form_at_;
        return 1;
      case ')':
        if (depth_-- == 0) throw fault("a parenthesis closes nothing");
        ends_datum();
        return 1;
      case ',':
        return text.starts_with(",@") || text.starts_with(",.") ? 2 : 1;
      case '#':
        return take_dispatch(text, out);
      default:
        break;
    }
    if (text.starts_with(kNoBreakSpace)) return kNoBreakSpace.size();
    if (is_emacs_ && text[0] == '?') return character_size(text, text.starts_with("?\\") ? 2 : 1);
    if (is_clojure_ && text[0] == '\\') return character_size(text, 1);
    if (is_clojure_ && (text[0] == '~' || text[0] == '@' || text[0] == '^')) return 1;
    return kEndsAtom(text[0]) ? 1 : take_atom(text, out);
  }

  // After its prefix, it has any one character, and the rest of a name such as Space.
  static std::size_t character_size(std::string_view text, std::size_t prefix) {
    std::size_t size = prefix + 1;
    while (size < text.size() && !kEndsAtom(text[size])) size += text[size] == '\\' ? 2 : 1;
    return size;
  }

  std::size_t take_dispatch(std::string_view text, Bytes& out) {
    if (text.starts_with("#\\")) return character_size(text, 2);
    if (text.starts_with("#|")) {
      comment_depth_ = 1;
      return 2;
    }
    if (text.starts_with(is_clojure_ ? "#_" : "#;")) {
      commented_at_ = commented_at_.value_or(depth_);
      return 2;
    }
    if (text.starts_with("#!/")) return text.size();
    // What only marks the next thing, as #+ #. #: #1= #p"..." and #2A(...) do, is dropped; #xFF and #t are atoms.
    const std::size_t mark = std::min(text.find_first_not_of("0123456789", 1), text.size() - 1);
    if (std::string_view("+-.:;=#_").contains(text[mark])) return mark + 1;
    if (kEndsAtom(text[mark])) return mark;
    return mark + 1 < text.size() && (text[mark + 1] == '(' || text[mark + 1] == '"') ? mark + 1 : take_atom(text, out);
  }

  std::size_t take_atom(std::string_view text, Bytes& out) {
    std::size_t size = 0;
    while (size < text.size() &&
           (in_bars_ || (!kEndsAtom(text[size]) && !text.substr(size).starts_with(kNoBreakSpace)))) {
      if (text[size] == '|' && !is_emacs_ && !is_clojure_) {
        in_bars_ = !in_bars_;
      } else {
        if (text[size] == '\\' && size + 1 < text.size()) ++size;
        atom_ += text[size];
      }
      ++size;
    }
    if (in_bars_) return size;
    if (!ends_datum() && !atom_.empty() && text.substr(0, size) != ".") append_token(out, atom_);
    atom_.clear();
    return size;
  }

  // Returns whether what has just ended lay in a #; comment, which covers one atom or list.
  bool ends_datum() {
    const bool was_commented = commented_at_.has_value();
    if (commented_at_ >= depth_) commented_at_.reset();
    return was_commented;
  }

  std::size_t take_string(std::string_view text) {
    const std::size_t end = find_unescaped(text, "\"");
    in_string_ = end == std::string_view::npos;
    return in_string_ ? text.size() : end + 1;
  }

  std::size_t take_comment(std::string_view text) {
    if (!text.starts_with("#|") && !text.starts_with("|#")) return 1;
    comment_depth_ += text[0] == '#' ? 1 : -1;
    return 2;
  }

  bool is_emacs_, is_clojure_, in_string_ = false, in_bars_ = false;
  std::int64_t comment_depth_ = 0, depth_ = 0;
  std::uint64_t opened_at_ = 0, form_at_ = 0;
  std::optional<std::int64_t> commented_at_;  // It is a depth.
  std::string atom_;
};

// It begins with a comment or a form whose first word is ASCII, or most of its lines do.
bool confirms_lisp(const Head& head) {
  const auto is_lisp = [](std::string_view line) {
    line = trimmed(line);
    return line.find_first_of(";#'") == 0 || (line[0] == '(' && (line.size() == 1 || (line[1] & 0x80) == 0));
  };
  const auto count = static_cast<std::size_t>(std::count_if(head.lines.begin(), head.lines.end(), is_lisp));
  if (head.lines.empty() || 2 * count > head.lines.size()) return true;
  // The minutes of a parliament may begin with (Applause), but a form is not capitalised so.
  const std::string_view first = trimmed(head.lines[0]);
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  return is_lisp(first) && !(first.size() > 2 && first[0] == '(' && is_capital(first[1]) && !is_capital(first[2]));
}

OpenFile open_lisp(Opening& file) {
  // Whatever is within a symbol is part of it.
  WordOptions words = file.options.words;
  words.keep_punctuation = true;
  return refined(filtered<LispReader>(std::move(file.text.stream), file.extension), words);
}

}  // namespace

const Format& lisp_format() {
  static const Format format{.name = "lisp",
                             .extensions = ".lisp .lsp .cl .asd .el .scm .ss .rkt .clj .cljs .cljc ",
                             .confirms = confirms_lisp,
                             .takes = Format::kCase | Format::kNumbers | Format::kCharacters,
                             .open = open_lisp};
  return format;
}

}  // namespace wordlaws
