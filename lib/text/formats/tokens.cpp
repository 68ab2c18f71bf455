#include "text/formats/tokens.h"

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <array>

#include "core/parse.h"
#include "io/scan.h"
#include "io/table_reader.h"
#include "text/documents.h"

namespace wordlaws {
namespace {

// These counts tell prose from tokens.
struct TokenSample {
  std::size_t lines = 0;  // Only those that hold a token count.
  std::size_t tokens = 0;
  std::size_t records = 0;     // These are lines of a treebank or a transcript.
  std::size_t crowded = 0;     // These are tokens on lines of several.
  std::size_t punctuated = 0;  // These are those of them that end in a letter and a stop.
  std::size_t clauses = 0;     // These are signs of unsegmented Chinese, Japanese or Thai.

  bool is_prose() const {
    return (punctuated * 50 > crowded && crowded * 10 > tokens) || clauses * 50 > tokens || records * 4 > lines;
  }
};

bool is_letter(UChar32 c) { return c >= 0 && (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK)) != 0; }

// That includes the danda, and the Arabic comma and question mark.
bool is_stop(UChar32 c) { return std::u32string_view(U",.;:!?।،؟").contains(static_cast<char32_t>(c)); }

void sample_line(std::string_view line, TokenSample& sample) {
  constexpr std::size_t kLongestThaiWord = 30;
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(line.data());
  std::size_t tokens = 0, punctuated = 0, thai_run = 0;
  UChar32 before_last = ' ', last = ' ';
  for (std::size_t next = 0; next <= line.size();) {
    UChar32 c = ' ';
    if (next == line.size() || is_space(line[next])) {
      ++next;
      tokens += last != ' ' ? 1 : 0;
      punctuated += is_stop(last) && is_letter(before_last) ? 1 : 0;
    } else {
      U8_NEXT(bytes, next, line.size(), c);
    }
    thai_run = c >= u'ก' && c <= u'๛' ? thai_run + 1 : 0;
    const bool wide_stop = last == U'，' || last == U'。' || last == U'、';
    if (thai_run == kLongestThaiWord + 1 || (wide_stop && is_letter(before_last) && (is_letter(c) || c == ' ')))
      ++sample.clauses;
    before_last = std::exchange(last, c);
  }
  sample.lines += tokens > 0 ? 1 : 0;
  sample.tokens += tokens;
  const bool is_treebank = tokens >= 10 && std::count(line.begin(), line.end(), '\t') == 9 && line.contains("\t_");
  const bool is_tier = (line.starts_with('*') || line.starts_with('%')) && line.find(":\t") < 10;
  sample.records += is_treebank || is_tier ? 1 : 0;
  if (tokens < 2) return;
  sample.crowded += tokens;
  sample.punctuated += punctuated;
}

TokenSample sample_of(std::string_view text) {
  TokenSample sample;
  while (!text.empty()) sample_line(take_line(text), sample);
  return sample;
}

// It is quick, and looks for what any long stretch of prose or of records has.
bool may_be_prose(std::string_view text) {
  constexpr std::size_t kLongToken = 24, kStride = 8192, kLook = 1024;
  for (std::size_t at = 0; at < text.size(); at += kStride) {
    const std::string_view part = text.substr(at, kLook);
    const std::size_t lines = count_lines(part) + 1;
    if (part.contains('\t')) return true;
    if (!part.contains(' ')) {
      if (part.size() > kLongToken * lines &&
          std::any_of(part.begin(), part.end(), [](char c) { return (c & 0xE0) == 0xE0; }))
        return true;
      continue;
    }
    for (const std::string_view stop : {", ", ". ", "। ", "، ", "，", "。"}) {
      const std::size_t found = part.find(stop, 1);
      if (found != std::string_view::npos && part[found - 1] != ' ') return true;
    }
  }
  return false;
}

void refuse_prose(std::string_view block, BlockPlace place) {
  if (place.starts_file) block.remove_prefix(std::min(block.size(), kHeadSize));
  if (!may_be_prose(block) || !sample_of(block).is_prose()) return;
  const std::size_t crowded = std::min(block.find_first_of(" \t"), block.size());
  throw BadBytes(block.data() + (crowded < block.size() ? crowded : 0),
                 "the tokens go on as prose or a raw corpus; pipe that through tokenize, or insist with --tokens");
}

OpenFile open_tokens(Opening& file) {
  OpenFile tokens{.stream = std::move(file.text.stream), .check = file.options.input.tokens ? nullptr : refuse_prose};
  return with_documents(std::move(tokens), file.options);
}

}  // namespace

void refuse_results(Stream& stream, const InputOptions& options) {
  for (const std::span<const std::string_view> columns : options.result_tables) {
    const std::string json = fmt::format("{{\"{}\":", columns[0]);
    if (!begins_with_columns(stream, columns.first(2)) && stream.peek(json.size()) != json) continue;
    throw Error(
        stream.name() +
        ":1: this is a table of results, not tokens; give the output of tokenize or msgdump, or insist with --tokens");
  }
}

bool looks_like_prose(Stream& stream) { return sample_of(stream.peek(kHeadSize)).is_prose(); }

bool has_one_token_a_line(Stream& stream) {
  // Most prose shows itself at once.
  const auto lines = first_lines(stream.peek(kHeadSize), 5);
  if (std::any_of(lines.begin(), lines.end(), [](std::string_view line) { return trimmed(line).contains(' '); }))
    return false;
  const TokenSample sample = sample_of(stream.peek(kHeadSize));
  return sample.lines > 1 && sample.crowded == 0 && !sample.is_prose();
}

const Format& token_format() {
  static const Format format{
      .name = "tokens", .may_be_binary = true, .is_tokens = true, .takes = Format::kDocuments, .open = open_tokens};
  return format;
}

}  // namespace wordlaws
