// Aozora Bunko's plain text.
#include <unicode/utf8.h>

#include <charconv>

#include "core/parse.h"
#include "io/line_filter.h"
#include "text/formats/prose.h"

namespace wordlaws {
namespace {

class AozoraReader : public LineFilter {
 public:
  using LineFilter::LineFilter;

 private:
  enum Part { kTitle, kAfterRule, kLegend, kBody, kColophon };
  static constexpr std::string_view kNoteOpens = "［＃", kNoteCloses = "］", kGaiji = "※［＃";

  void take_line(std::string_view line, Bytes& out) override {
    constexpr std::uint64_t kLongestTitle = 20;
    const bool is_rule =
        line.size() >= 20 && trimmed(line).find_first_not_of('-') == std::string_view::npos && line[0] == '-';
    // A colophon has no markup, so this is another book.
    if (part_ == kColophon && (is_rule || line.find("《") != std::string_view::npos || line.starts_with(kNoteOpens)))
      enter(kTitle);
    if (part_ == kAfterRule && !trimmed(line).empty())
      enter(line.find("記号について") != std::string_view::npos || line.starts_with("《》") ? kLegend : kBody);
    if (part_ == kColophon) {
      // Its last line thanks the volunteers; another book may follow.
      if (line.find("ボランティアの皆") != std::string_view::npos) enter(kTitle);
    } else if (part_ == kLegend) {
      if (is_rule) enter(kBody);
    } else if (part_ == kTitle && is_rule) {
      enter(kAfterRule);
    } else if (line.starts_with("底本：") || line.starts_with("底本:") || line.starts_with("［＃本文終わり］")) {
      enter(kColophon);
    } else {
      if (part_ == kTitle && (line_number() > entered_at_ + kLongestTitle || line.find("。") != std::string_view::npos))
        enter(kBody);
      write_plain(line, out);
    }
    out.push_back('\n');
  }

  void take_end(Bytes& /*out*/) override {
    if (part_ == kLegend) throw fault_at(entered_at_, "the legend is never closed, so the file is truncated");
  }

  void enter(Part part) {
    part_ = part;
    entered_at_ = line_number();
  }

  void write_plain(std::string_view line, Bytes& out) const {
    std::size_t kept = 0;
    for (std::size_t at = 0; at + 2 < line.size(); ++at) {
      if (line[at + 1] != '\x80' && line[at] != '\xEF') continue;  // No mark begins otherwise.
      const std::string_view rest = line.substr(at);
      const std::size_t size = rest.starts_with("｜")                                     ? 3
                               : rest.starts_with("《")                                   ? ruby_size(rest)
                               : rest.starts_with(kNoteOpens) || rest.starts_with(kGaiji) ? note_size(rest)
                                                                                          : 0;
      if (size == 0) continue;
      out.append(line.substr(kept, at - kept));
      if (rest.starts_with(kGaiji)) write_named_character(rest.substr(0, size), out);
      kept = at + size;
      at = kept - 1;
    }
    out.append(line.substr(kept));
  }

  std::size_t ruby_size(std::string_view text) const {
    const std::size_t end = text.find("》");
    if (end == std::string_view::npos) throw fault("ruby 《 is not closed on its line");
    return end + 3;
  }

  // A note may quote another.
  std::size_t note_size(std::string_view text) const {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text.substr(at).starts_with(kNoteOpens)) ++depth;
      if (text.substr(at).starts_with(kNoteCloses) && --depth == 0) return at + kNoteCloses.size();
    }
    throw fault("a note ［＃ is not closed on its line");
  }

  // The note on a character that Shift_JIS lacks may give its code point.
  static void write_named_character(std::string_view note, Bytes& out) {
    const std::size_t at = note.find("U+");
    std::uint32_t code = 0;
    if (at != std::string_view::npos) std::from_chars(note.data() + at + 2, note.data() + note.size(), code, 16);
    if (code < 0x80 || code > 0x10FFFF || U_IS_SURROGATE(code)) return;
    char* const bytes = out.room(U8_MAX_LENGTH);
    std::size_t size = 0;
    U8_APPEND_UNSAFE(bytes, size, code);
    out.extend_to(bytes + size);
  }

  Part part_ = kTitle;
  std::uint64_t entered_at_ = 0;
};

// It looks for a note, the legend's heading, or a colophon.
Evidence recognise_aozora(std::string_view head) {
  const auto has = [&](std::string_view mark) {
    return memmem(head.data(), head.size(), mark.data(), mark.size()) != nullptr;
  };
  const bool in_utf8 = has("［＃") || has("【テキスト中に現れる記号について】") || (has("\n底本：") && has("《"));
  const bool in_shift_jis = has("\x81\x6D\x81\x94") || has("\x81\x79\x83\x65\x83\x4C\x83\x58\x83\x67\x92\x86") ||
                            has("\n\x92\xEA\x96\x7B\x81\x46");
  return in_utf8 || in_shift_jis ? Evidence::kMention : Evidence::kNone;
}

OpenFile open_aozora(Opening& file) {
  return open_prose(filtered<AozoraReader>(decoded_unless_utf8(std::move(file.text), "shift_jis")), file.options);
}

}  // namespace

const Format& aozora_format() {
  static const Format format{
      .name = "aozora", .recognise = recognise_aozora, .takes = Format::kAll, .open = open_aozora};
  return format;
}

}  // namespace wordlaws
