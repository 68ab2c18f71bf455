// SubRip and WebVTT subtitles.
#include <algorithm>

#include "core/parse.h"
#include "io/line_filter.h"
#include "io/markup.h"
#include "text/formats/prose.h"

namespace wordlaws {
namespace {

bool is_cue_number(std::string_view line) { return !line.empty() && std::all_of(line.begin(), line.end(), is_digit); }

bool is_timing(std::string_view line) {
  const std::size_t arrow = line.find("-->");
  if (arrow == std::string_view::npos) return false;
  const std::string_view start = trimmed(line.substr(0, arrow));
  return start.contains(':') && start.find_first_not_of("0123456789:,.- ") == std::string_view::npos;
}

// Returns the size of the tag, such as <i> or {\an8}, that begins the text, or 0.
std::size_t tag_size(std::string_view text) {
  constexpr std::size_t kLongestTag = 200;
  if (text.size() < 3) return 0;
  const bool is_angled = text[0] == '<' && (is_ascii_letter(text[1]) || is_digit(text[1]) || text[1] == '/');
  const bool is_braced = text[0] == '{' && (text[1] == '\\' || text[2] == ':');
  if (!is_angled && !is_braced) return 0;
  // The readings that stand above Japanese are not said twice.
  if (const std::size_t end = text.substr(0, kLongestTag).find("</rt>");
      text.starts_with("<rt>") && end != std::string_view::npos)
    return end + 5;
  return text.substr(0, kLongestTag).find(is_angled ? '>' : '}') + 1;
}

std::string without_tags(std::string_view line) {
  std::string text;
  while (!line.empty()) {
    std::size_t size = tag_size(line);
    if (line.starts_with("\\N") || line.starts_with("\\h") || (size > 0 && line.starts_with("<br"))) {
      text += ' ';
      size = std::max<std::size_t>(size, 2);
    }
    if (size == 0) size = append_html_reference(line, text);
    if (size == 0) {
      size = std::clamp<std::size_t>(line.find_first_of("<{&\\", 1), 1, line.size());
      text += line.substr(0, size);
    }
    line.remove_prefix(size);
  }
  return text;
}

// A line is held until the next shows whether it was a cue's name.
class CueReader : public LineFilter {
 public:
  CueReader(Stream stream, bool is_vtt) : LineFilter(std::move(stream)), is_vtt_(is_vtt) {}

 private:
  enum Block { kBetween, kCue, kAside };

  void take_line(std::string_view raw, Bytes& out) override {
    const std::string_view line = trimmed(raw);
    if (is_timing(line)) {
      held_.clear();
      block_ = kCue;
      has_cue_ = true;
      has_blanks_in_cues_ = has_blanks_in_cues_ || stray_lines_ > 0;
      stray_lines_ = 0;
      cue_has_text_ = false;
      return;
    }
    // In WebVTT a line of spaces does not end a cue.
    if (line.empty()) block_ = is_vtt_ && !raw.empty() ? block_ : kBetween;
    if (line.empty() || block_ == kAside) return;
    write_held(out);
    const std::string_view first = words_in(line)[0];
    if (first == "WEBVTT" ||
        (is_vtt_ && block_ == kBetween && (first == "NOTE" || first == "STYLE" || first == "REGION"))) {
      block_ = kAside;
      is_vtt_ = true;
    } else if (block_ == kBetween || is_cue_number(line)) {
      held_ = line;
      is_held_stray_ = block_ == kBetween;
    } else {
      write_text(line, out);
    }
  }

  void take_end(Bytes& out) override {
    if (is_held_stray_ && is_cue_number(held_)) throw fault("a cue has no times, so the file is truncated");
    write_held(out);
    if (stray_lines_ > 0 && !has_blanks_in_cues_)
      throw fault("text follows the last cue; if files were joined, name them apart");
  }

  // Real files have blank lines within a cue's text.
  void write_held(Bytes& out) {
    constexpr int kMostStrayLines = 5;
    if (held_.empty()) return;
    if (is_held_stray_ && (!has_cue_ || (cue_has_text_ && ++stray_lines_ > kMostStrayLines) || held_.contains("->")))
      throw fault("text stands outside any cue, or a cue's times are malformed; if files were joined, name them apart");
    write_text(std::exchange(held_, ""), out);
  }

  // Automatic captions time each word, and show each line again as the next rolls in.
  void write_text(std::string_view line, Bytes& out) {
    cue_has_text_ = true;
    rolls_ = rolls_ || (is_vtt_ && line.contains("><c>"));
    std::string text(trimmed(without_tags(line)));
    if (rolls_ && text == last_ && !line.contains("><c>")) return;
    write_line(text, out);
    last_ = std::move(text);
  }

  bool is_vtt_, has_cue_ = false, is_held_stray_ = false, rolls_ = false;
  bool cue_has_text_ = false, has_blanks_in_cues_ = false;
  Block block_ = kBetween;
  int stray_lines_ = 0;
  std::string held_, last_;
};

Evidence recognise_srt(const Head& head) {
  const auto& lines = head.lines;
  const bool begins_with_cue =
      lines.size() >= 2 && (is_timing(lines[0]) || (is_cue_number(trimmed(lines[0])) && is_timing(lines[1])));
  return begins_with_cue ? Evidence::kSignature : Evidence::kNone;
}

Evidence recognise_vtt(const Head& head) {
  return !head.lines.empty() && words_in(head.lines[0])[0] == "WEBVTT" ? Evidence::kSignature : Evidence::kNone;
}

bool has_timing(const Head& head) { return std::any_of(head.lines.begin(), head.lines.end(), is_timing); }

template <bool kIsVtt>
OpenFile open_subtitles(Opening& file) {
  return open_prose(filtered<CueReader>(std::move(file.text.stream), kIsVtt), file.options);
}

}  // namespace

const Format& srt_format() {
  static const Format format{.name = "srt",
                             .extensions = ".srt ",
                             .confirms = has_timing,
                             .recognise = recognise_srt,
                             .takes = Format::kAll,
                             .open = open_subtitles<false>};
  return format;
}

const Format& vtt_format() {
  static const Format format{
      .name = "vtt", .recognise = recognise_vtt, .takes = Format::kAll, .open = open_subtitles<true>};
  return format;
}

}  // namespace wordlaws
