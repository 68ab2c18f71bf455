// C-like languages and Python.
#include "core/parse.h"
#include "io/line_filter.h"
#include "text/formats/format.h"
#include "text/formats/lexing.h"
#include "text/refine.h"

namespace wordlaws {
namespace {

constexpr ByteSet kDigits("0123456789"), kPunctuation("()[]{},;"), kOperatorStarts("+-*/%&|^~!=<>?:.@#");
constexpr ByteSet kNameBytes("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$");

enum class Dialect { kC, kJava, kJavaScript, kGo, kRust, kPython };

// Without an extension, Python shows in its first line or in having more lines that end in a colon than in ; or {.
Dialect dialect_of(Stream& stream, std::string_view extension) {
  if (extension.starts_with(".py")) return Dialect::kPython;
  if (extension == ".rs") return Dialect::kRust;
  if (extension == ".java" || extension == ".cs") return Dialect::kJava;
  if (extension == ".go") return Dialect::kGo;
  if (extension.starts_with(".js") || extension.starts_with(".ts") || extension == ".mjs") return Dialect::kJavaScript;
  if (!extension.empty()) return Dialect::kC;
  std::int64_t evidence = 0;
  for (const std::string_view raw : split(stream.peek(1 << 16), '\n')) {
    const std::string_view line = trimmed(raw);
    if (line.starts_with("#!") && line.contains("python")) return Dialect::kPython;
    evidence +=
        line.ends_with(';') || line.ends_with('{') || line.starts_with("#include")                                 ? -1
        : line.ends_with(':') || line.starts_with("import ") || line.starts_with("def ") || line.starts_with("# ") ? 1
                                                                                                                   : 0;
  }
  return evidence > 0 ? Dialect::kPython : Dialect::kC;
}

class CodeReader : public LineFilter {
 public:
  CodeReader(Stream stream, std::string_view extension, bool keep_punctuation)
      : LineFilter(std::move(stream)), dialect_(dialect_of(input(), extension)), keep_punctuation_(keep_punctuation) {}

 private:
  bool is_python() const { return dialect_ == Dialect::kPython; }

  // Each of the take_ functions returns how many bytes it took.
  void take_line(std::string_view line, Bytes& out) override {
    if (in_line_comment_) {
      in_line_comment_ = line.ends_with('\\');
      return;
    }
    has_unclosed_pattern_ = false;
    while (!line.empty())
      line.remove_prefix(std::min(closing_.empty() ? take_next(line, out) : take_enclosed(line), line.size()));
  }

  void take_end(Bytes& /*out*/) override {
    if (!closing_.empty()) throw fault_at(opened_at_, "a string or comment is never closed");
    // A preprocessor's branches can leave C's brackets unbalanced.
    if (is_python() && depth_ > 0) throw fault("a bracket is never closed, so the file is truncated or malformed");
  }

  std::size_t take_next(std::string_view text, Bytes& out) {
    const char c = text[0];
    if (c == ' ') return text.find_first_not_of(' ');
    if (kDigits(c) || (c == '.' && text.size() > 1 && kDigits(text[1]))) return take_number(text, out);
    if (text.starts_with(kNoBreakSpace)) return kNoBreakSpace.size();
    if (kNameBytes(c) || (c & 0x80) != 0) return take_name(text, out);
    if (kPunctuation(c)) {
      depth_ += c == '(' || c == '[' || c == '{' ? 1 : c == ',' || c == ';' ? 0 : -1;
      expects_value_ = c != ')' && c != ']' && c != '}';
      if (keep_punctuation_) append_token(out, text.substr(0, 1));
      return 1;
    }
    if (is_python() ? c == '#' : text.starts_with("//") || text.starts_with("#!/")) {
      in_line_comment_ = dialect_ == Dialect::kC && text.ends_with('\\');
      return text.size();
    }
    if (!is_python() && text.starts_with("/*")) return enclose(2, "*/", false);
    if (c == '"' || c == '\'' || (c == '`' && (dialect_ == Dialect::kJavaScript || dialect_ == Dialect::kGo)))
      return take_quote(text);
    if (const std::size_t size =
            c == '/' && dialect_ == Dialect::kJavaScript && expects_value_ ? take_pattern(text) : 0)
      return size;
    // After i++ or the < of a closing tag, a slash begins no pattern.
    return kOperatorStarts(c) ? emit(text, operator_size(text), out,
                                     !text.starts_with("++") && !text.starts_with("--") && !text.starts_with("</"))
                              : 1;
  }

  std::size_t emit(std::string_view text, std::size_t size, Bytes& out, bool expects_value) {
    append_token(out, text.substr(0, size));
    expects_value_ = expects_value;
    return size;
  }

  std::size_t take_number(std::string_view text, Bytes& out) {
    const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
    std::size_t size = 1;
    for (; size < text.size(); ++size) {
      const char c = text[size], next = size + 1 < text.size() ? text[size + 1] : ' ';
      const bool signs_exponent = (c == '+' || c == '-') && (text[size - 1] | 0x20) == (is_hex ? 'p' : 'e');
      // It is a range or a method.
      if (c == '.' && (next == '.' || (dialect_ == Dialect::kRust && !kDigits(next)))) break;
      if (!kNameBytes(c) && c != '.' && !signs_exponent && !(c == '\'' && dialect_ == Dialect::kC && kNameBytes(next)))
        break;
    }
    return emit(text, size, out, false);
  }

  std::size_t take_name(std::string_view text, Bytes& out) {
    std::size_t size = 1;
    while (size < text.size() &&
           (kNameBytes(text[size]) || ((text[size] & 0x80) != 0 && !text.substr(size).starts_with(kNoBreakSpace))))
      ++size;
    const std::string_view name = text.substr(0, size), rest = text.substr(size);
    const bool is_prefix = size <= 3 && !rest.empty() &&
                           name.find_first_not_of(is_python() ? "rRbBuUfF" : "LuU8Rbr") == std::string_view::npos;
    if (is_prefix && dialect_ == Dialect::kC && name.ends_with('R') && rest[0] == '"') {
      // A raw string's delimiter has at most 16 characters.
      if (const std::size_t bracket = rest.substr(0, 18).find('('); bracket != std::string_view::npos)
        return enclose(size + bracket + 1, ")" + std::string(rest.substr(1, bracket - 1)) + "\"", false);
    }
    if (const std::size_t hashes =
            is_prefix && dialect_ == Dialect::kRust && name.ends_with('r') ? rest.find_first_not_of('#') : rest.size();
        hashes < rest.size() && rest[hashes] == '"') {
      return enclose(size + hashes + 1, "\"" + std::string(hashes, '#'), false);
    }
    return is_prefix && (rest[0] == '"' || rest[0] == '\'') ? size : emit(text, size, out, name == "return");
  }

  std::size_t take_quote(std::string_view text) {
    expects_value_ = false;
    const std::string_view quote = text.substr(0, 1), rest = text.substr(1);
    if (((is_python() || dialect_ == Dialect::kJava) && text.starts_with(R"(""")")) ||
        (is_python() && text.starts_with("'''")))
      return enclose(3, std::string(text.substr(0, 3)), true);
    // Rust's lifetimes have one quote.
    if (dialect_ == Dialect::kRust && quote == "'" && rest.size() > 1 && kNameBytes(rest[0]) && rest[1] != '\'')
      return 1;
    if (quote == "`") return enclose(1, "`", dialect_ != Dialect::kGo);
    if (const std::size_t end = find_unescaped(rest, quote); end != std::string_view::npos) return end + 2;
    if (rest.ends_with('\\') || (dialect_ == Dialect::kRust && quote == "\""))
      return enclose(1, std::string(quote), true);
    if (is_python()) throw fault("a string is not closed on its line");
    return text.size();  // A quote may stay open, as in #error don't.
  }

  // A regular expression may hold quotes and comment marks. It returns 0 if this is none.
  std::size_t take_pattern(std::string_view text) {
    if (has_unclosed_pattern_) return 0;
    bool in_class = false;
    for (std::size_t i = 1; i < text.size(); i += text[i] == '\\' ? 2 : 1) {
      in_class = text[i] == '[' || (in_class && text[i] != ']');
      if (text[i] != '/' || in_class) continue;
      expects_value_ = false;
      return text.find_first_not_of("dgimsuvy", i + 1);
    }
    has_unclosed_pattern_ = true;
    return 0;
  }

  // Opens a string or comment whose opening mark has `size` bytes, and returns that size.
  std::size_t enclose(std::size_t size, std::string closing, bool has_escapes) {
    closing_ = std::move(closing);
    has_escapes_ = has_escapes;
    opened_at_ = line_number();
    return size;
  }

  std::size_t take_enclosed(std::string_view text) {
    const std::size_t end = has_escapes_ ? find_unescaped(text, closing_) : text.find(closing_);
    return end == std::string_view::npos ? text.size() : end + std::exchange(closing_, {}).size();
  }

  // It takes the longest that matches.
  std::size_t operator_size(std::string_view text) const {
    static constexpr std::array<std::string_view, 38> kLong{
        ">>>=", "<<=", ">>=", ">>>", "...", "<=>", "->*", "===", "!==", "**=", "//=", "..=", "**",
        "//",   "<<",  ">>",  "<=",  ">=",  "==",  "!=",  "&&",  "||",  "++",  "--",  "+=",  "-=",
        "*=",   "/=",  "%=",  "&=",  "|=",  "^=",  "->",  "=>",  "::",  ":=",  "..",  "##"};
    if (text.size() < 2 || !kOperatorStarts(text[1])) return 1;
    const bool is_c = dialect_ == Dialect::kC;
    for (const std::string_view candidate : kLong) {
      if (candidate[0] != text[0] || !text.starts_with(candidate)) continue;
      // In C that is a pointer to a pointer, and in Python a slice.
      if (!(is_c && candidate.starts_with("**")) && !(is_python() && candidate == "::")) return candidate.size();
    }
    return 1;
  }

  Dialect dialect_;
  bool keep_punctuation_, in_line_comment_ = false, has_escapes_ = false, expects_value_ = true;
  bool has_unclosed_pattern_ = false;  // The rest of this line has been searched, and closes no pattern.
  std::string closing_;                // It closes the string or comment that is open.
  std::uint64_t opened_at_ = 0;
  std::int64_t depth_ = 0;
};

// Its first line is a comment or a declaration, or many of its lines have what only code has.
bool confirms_code(const Head& head) {
  constexpr std::array<std::string_view, 16> kOpenings{"/*",      "//",         "#",        R"(""")", "'''",  R"(r""")",
                                                       "import ", "from ",      "package ", "using ", "use ", "def ",
                                                       "class ",  "namespace ", "'use ",    "\"use "};
  if (head.lines.empty()) return true;
  const auto opens = [&](std::string_view opening) { return trimmed(head.lines[0]).starts_with(opening); };
  const auto is_code = [](std::string_view line) {
    const std::size_t bracket = line.find('(');
    const bool has_call = bracket != std::string_view::npos && bracket > 0 && kNameBytes(line[bracket - 1]);
    const bool is_statement = trimmed(line).ends_with(';') && line.size() < 60;
    return has_call || is_statement || line.find_first_of("={}") != std::string_view::npos;
  };
  return std::any_of(kOpenings.begin(), kOpenings.end(), opens) || head.lines[0].contains(" = ") ||
         4 * static_cast<std::size_t>(std::count_if(head.lines.begin(), head.lines.end(), is_code)) > head.lines.size();
}

Evidence recognise_code(const Head& head) {
  const std::string_view line = head.bytes.substr(0, head.bytes.find('\n'));
  return line.starts_with("#!") && line.contains("python") ? Evidence::kFirstLine : Evidence::kNone;
}

// In code, whatever begins as a number is one, as 10u and 1.5f are.
bool begins_as_number(std::string_view token) { return token.find_first_of("0123456789") == (token[0] == '.' ? 1 : 0); }

OpenFile open_code(Opening& file) {
  WordOptions words = file.options.words;
  Stream tokens = filtered<CodeReader>(std::move(file.text.stream), file.extension, words.keep_punctuation);
  // Whatever is within a token of code is part of it.
  words.keep_case = true;
  words.keep_punctuation = true;
  return refined(std::move(tokens), words, begins_as_number);
}

}  // namespace

const Format& code_format() {
  static const Format format{
      .name = "code",
      .extensions = ".c .h .cc .cpp .cxx .hh .hpp .hxx .tcc .cu .java .cs .js .mjs .ts .go .rs .py .pyi ",
      .confirms = confirms_code,
      .recognise = recognise_code,
      .takes = Format::kPunctuation | Format::kNumbers | Format::kCharacters,
      .open = open_code};
  return format;
}

}  // namespace wordlaws
