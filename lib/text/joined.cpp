#include "text/joined.h"

#include <fmt/format.h>

#include <array>

#include "core/parse.h"
#include "text/detect.h"
#include "text/formats/format.h"

namespace wordlaws {
namespace {

constexpr std::size_t kTail = 2048, kLongQuotation = 16 << 10;

struct Intruder {
  std::string_view name;
  std::string_view opening;  // A line of it begins so.
  std::string_view sign;     // Any stretch of it holds this, or nothing can be said of it.
};

constexpr std::array kIntruders{Intruder{"XML", "<?xml ", "</"},
                                Intruder{"XML", "<TEI", "</"},
                                Intruder{"HTML", "<!DOCTYPE ", "</"},
                                Intruder{"HTML", "<!doctype ", "</"},
                                Intruder{"HTML", "<html", "</"},
                                Intruder{"a vertical corpus", "<text ", "</"},
                                Intruder{"a vertical corpus", "<doc ", "</"},
                                Intruder{"JSON", "{\"", "\":"},
                                Intruder{"JSON", "[{\"", "\":"},
                                Intruder{"CHAT", "@UTF8", ":\t"},
                                Intruder{"CHAT", "@Begin", ":\t"},
                                Intruder{"subtitles", "00:0", " --> "},
                                Intruder{"CoNLL-U", "1\t", "\t_\t"},
                                Intruder{"CoNLL-U", "# global.columns", "\t"},
                                Intruder{"Aozora Bunko's", "【テキスト中に現れる記号について】", "《"}};

// It is so if it is fenced, follows a colon, a prompt or a here-document's mark, or goes on from one that is.
bool is_introduced(std::string_view before, std::string_view opening) {
  before = trimmed(before);
  const std::string_view line = before.substr(before.find_last_of("\r\n") + 1);
  std::size_t fences = 0;
  for (std::size_t at = 0; (at = before.find("```", at)) != std::string_view::npos; at += 3) ++fences;
  return fences % 2 == 1 || line.ends_with(':') || line.starts_with("~~~") || line.starts_with(">>> ") ||
         line.contains("<<") || line.starts_with(opening);
}

// A manual has the sign here and there, but another format has it all along, unless within one long line.
bool runs_through(std::string_view sign, std::string_view text) {
  for (std::size_t at = 0; at + kTail <= text.size(); at += kTail) {
    if (!text.substr(at, kTail).contains(sign) && text.substr(at, kTail).contains('\n')) return false;
  }
  return true;
}

BadBytes intrusion(const char* place, std::string_view name) {
  return {place, fmt::format(
                     "the text goes on as {}; if files were joined, name them apart, or else insist with --format text",
                     name)};
}

// Tables and tagged text have no opening to be known by, so they must fill a long stretch at the block's end.
void refuse_rows(std::string_view block) {
  if (block.size() < 2 * kLongQuotation) return;
  const auto lines_from = [&](std::size_t back) {
    const std::string_view text = block.substr(block.size() - back);
    const std::size_t begin = text.find('\n') + 1;
    return text.substr(begin, text.substr(begin, kTail).rfind('\n') + 1);
  };
  const std::string_view last = lines_from(kTail), earlier = lines_from(kLongQuotation);
  // Prose has few of these, and is not looked at any further.
  const auto is_sign = [](char c) { return is_digit(c) || c == '\t' || c == '/' || c == '_'; };
  const auto lines = std::count(last.begin(), last.end(), '\n');
  if (lines < 3 || std::count_if(last.begin(), last.end(), is_sign) < lines) return;
  const Format& format = detect_format(last, "");
  const bool has_rows = (format.takes & Format::kFields) != 0 || &format == &tagged_format() ||
                        &format == &vertical_format() || &format == &counts_format();
  if (has_rows && &format == &detect_format(earlier, ""))
    throw intrusion(earlier.data(), fmt::format("format {}", format.name));
}

}  // namespace

void refuse_joined_formats(std::string_view block, BlockPlace place) {
  refuse_rows(block);
  const bool is_whole = place.starts_file && place.ends_file;
  const std::string_view tail =
      block.substr(is_whole && block.size() < kLongQuotation ? 0 : block.size() - std::min(block.size(), kTail));
  for (const auto& [name, opening, sign] : kIntruders) {
    if (!tail.contains(sign)) continue;
    for (std::size_t at = 0; (at = block.find(opening, at)) != std::string_view::npos; ++at) {
      const std::string_view rest = block.substr(at);
      if (at > 0 && block[at - 1] != '\n' && block[at - 1] != '\r' && !block.substr(0, at).ends_with("\uFEFF"))
        continue;
      if (!place.ends_file && rest.size() < kLongQuotation) break;
      if (is_introduced(block.substr(0, at), opening) || !rest.substr(0, kLongQuotation).contains(sign)) continue;
      const std::string_view end = rest.substr(rest.size() - std::min(rest.size(), kLongQuotation));
      if (runs_through(sign, rest.substr(0, kLongQuotation)) || runs_through(sign, end))
        throw intrusion(rest.data(), name);
    }
  }
}

}  // namespace wordlaws
