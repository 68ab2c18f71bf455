// Aozora Bunko's plain text.
#include <iconv.h>
#include <unicode/utf8.h>

#include <charconv>

#include "core/parse.h"
#include "io/line_filter.h"
#include "text/formats/prose.h"

namespace wordlaws {
namespace {

// Returns the character whose plane, row and cell the note gives, as 第3水準1-85-56 does, or nothing.
std::string jis_x_0213_character(std::string_view note) {
  constexpr unsigned kCells = 94, kOffset = 0xA0;
  for (std::size_t at = 1; (at = note.find_first_of("12", at)) != std::string_view::npos; ++at) {
    const auto parts = split(note.substr(at, note.find_first_not_of("0123456789-", at) - at), '-');
    if (parts.size() != 3 || parts[0].size() != 1 ||
        !(note.substr(0, at).ends_with("、") || note.substr(0, at).ends_with("水準")))
      continue;
    std::string packed = parts[0] == "2" ? "\x8F" : "";
    for (const std::string_view part : {parts[1], parts[2]}) {
      const double place = to_real(part).value_or(0);
      packed += static_cast<char>(place >= 1 && place <= kCells ? kOffset + static_cast<unsigned>(place) : 0xFF);
    }
    // ICU has no converter for it.
    thread_local const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-8", "EUC-JISX0213"),
                                                                         iconv_close);
    if (reinterpret_cast<std::intptr_t>(converter.get()) == -1) throw Error("this system's iconv lacks EUC-JISX0213");
    std::string text(16, '\0');
    char *in = packed.data(), *next = text.data();
    std::size_t in_left = packed.size(), room = text.size();
    iconv(converter.get(), &in, &in_left, &next, &room);
    return {text.data(), next};
  }
  return "";
}

class AozoraReader : public LineFilter {
 public:
  using LineFilter::LineFilter;

 private:
  enum Part { kAfterRule, kLegend, kBody, kColophon, kAfterColophon };
  static constexpr std::string_view kNoteOpens = "［＃", kNoteCloses = "］", kGaiji = "※［＃",
                                    kLicence = "この作品は、クリエイティブ";

  void take_line(std::string_view line, Bytes& out) override {
    if (part_ == kColophon) line = after_colophon(line);
    // A living author's licence may follow, in one line or in several.
    if (part_ == kAfterColophon && !trimmed(line).empty() && !line.starts_with(kLicence))
      enter(line.starts_with("●利用許諾") ? kColophon : kBody);
    const bool is_rule =
        line.size() >= 20 && trimmed(line).find_first_not_of('-') == std::string_view::npos && line[0] == '-';
    if (part_ == kAfterRule && !trimmed(line).empty())
      enter(line.contains("記号について") || line.starts_with("《》") ? kLegend : kBody);
    if (is_rule) {
      enter(part_ == kLegend ? kBody : kAfterRule);
    } else if (line.starts_with("底本：") || line.starts_with("底本:") || line.starts_with("［＃本文終わり］")) {
      enter(kColophon);
    } else if (part_ == kBody) {
      write_plain(line, out);
    }
    out.push_back('\n');
  }

  // Returns what follows the colophon's last sentence, which says who made the file. Another book may begin there.
  std::string_view after_colophon(std::string_view line) {
    constexpr std::uint64_t kLongestColophon = 500;
    std::size_t at = std::min(line.find("ボランティアの皆"), line.find("再配布することができます"));
    if (line.starts_with("このファイルは")) at = std::min(at, line.find("に収録されています"));
    if (line.starts_with(kLicence)) at = line.find("参照");
    if (at != std::string_view::npos) {
      constexpr std::string_view kStop = "。";
      enter(kAfterColophon);
      const std::size_t stop = line.find(kStop, at);
      return stop != std::string_view::npos ? line.substr(stop + kStop.size()) : "";
    }
    // A colophon may quote ruby in its remarks, and may name several sources, but not the one and then the other.
    has_met_ruby_ = has_met_ruby_ || (!line.starts_with("※") && (line.contains("《") || line.contains(kNoteOpens)));
    if ((has_met_ruby_ && line.starts_with("底本：")) || line.contains("【テキスト中に現れる記号について】") ||
        line_number() > entered_at_ + kLongestColophon)
      throw fault_at(entered_at_,
                     "another book seems to follow this colophon, whose end is unclear; name the files apart");
    return "";
  }

  void take_end(Bytes& /*out*/) override {
    if (part_ == kLegend) throw fault_at(entered_at_, "the legend is never closed, so the file is truncated");
  }

  void enter(Part part) {
    part_ = part;
    entered_at_ = line_number();
    has_met_ruby_ = false;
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

  // The note on a character that Shift_JIS lacks may give its code point, or its place in JIS X 0213.
  static void write_named_character(std::string_view note, Bytes& out) {
    const std::size_t at = note.find("U+");
    std::uint32_t code = 0;
    if (at != std::string_view::npos) std::from_chars(note.data() + at + 2, note.data() + note.size(), code, 16);
    if (code == 0) return out.append(jis_x_0213_character(note));
    if (code < 0x80 || code > 0x10FFFF || U_IS_SURROGATE(code)) return;
    char* const bytes = out.room(U8_MAX_LENGTH);
    std::size_t size = 0;
    U8_APPEND_UNSAFE(bytes, size, code);
    out.extend_to(bytes + size);
  }

  Part part_ = kBody;
  bool has_met_ruby_ = false;
  std::uint64_t entered_at_ = 0;
};

// It looks for a note, the legend's heading, or a colophon. Chinese has 底本 and 《 too, but no ruby in kana.
Evidence recognise_aozora(const Head& head) {
  const auto has = [&](std::string_view mark) {
    return memmem(head.bytes.data(), head.bytes.size(), mark.data(), mark.size()) != nullptr;
  };
  const bool in_utf8 = has("［＃") || has("【テキスト中に現れる記号について】") ||
                       (has("\n底本：") && (has("《\xE3\x81") || has("《\xE3\x82") || has("\n入力：")));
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
