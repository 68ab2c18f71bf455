// CHILDES and TalkBank transcripts.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "core/context.h"
#include "core/parse.h"
#include "io/line_filter.h"
#include "text/formats/format.h"
#include "text/refine.h"

namespace wordlaws {
namespace {

// The stress marks, and Conversation Analysis's marks for yawns and laughs, are letters only by category. IPA's hook
// for r is one in fact.
bool is_spoken(UChar32 c) {
  if (c == u'˞') return true;
  if (c < 0x80) return is_ascii_letter(static_cast<char>(c)) || is_digit(static_cast<char>(c));
  return (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) != 0 &&
         !std::u16string_view(u"ˈˌΫἩ").contains(static_cast<char16_t>(c));
}

// Leaves the letters of a word as it was spoken, or nothing if it is no word.
void spoken_form(std::string_view item, std::string& word) {
  constexpr std::array<std::string_view, 5> kUntranscribed{"xxx", "yyy", "www", "xx", "yy"};
  word.clear();
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(item.data());
  bool has_letter = false, in_stutter = false;
  UChar32 c = 0;
  for (std::size_t next = 0; next < item.size() && item[next] != '@' && item[next] != '$';) {
    const std::size_t at = next;
    const bool follows_overlap = c >= u'⌈' && c <= u'⌋';
    U8_NEXT_UNSAFE(bytes, next, c);
    in_stutter = in_stutter != (c == u'↫');
    // An overlap may have a number.
    if (in_stutter || (follows_overlap && c >= '1' && c <= '9')) continue;
    // Fillers, events, omitted words and terminators begin so, after any marks, and a timed pause has only a number.
    const bool is_pause = c == '(' && item.find_first_not_of(".:0123456789", next) == item.find(')', next);
    if (word.empty() && (c == '&' || c == '+' || c == '0' || is_pause)) return;
    has_letter = has_letter || is_spoken(c);
    if (is_spoken(c) || c == '\'' || c == '-' || c == '+' || c == '_' || (c == u'·' && has_letter))
      word.append(item, at, next - at);
    if (c == u'’') word += '\'';
  }
  if (!has_letter || std::ranges::contains(kUntranscribed, word)) word.clear();
}

// If there are none, all are taken.
std::vector<std::string_view> chosen_speakers(const CorpusOptions& options) {
  if (!options.format_options.contains("speaker")) return {};
  return split(options.format_option("speaker"), ',');
}

// Adds each speaker's words to `counts`, whether or not they are chosen.
class ChatReader : public LineFilter {
 public:
  ChatReader(Stream stream, const CorpusOptions& options, Tallies& counts)
      : LineFilter(std::move(stream)),
        speakers_(chosen_speakers(options)),
        drops_retraced_(options.format_options.contains("drop-retraced")),
        counts_(counts) {}

 private:
  void take_line(std::string_view line, Bytes& out) override {
    if (line.empty() || is_space(line[0])) {
      if (!utterance_.empty()) utterance_.append(" ").append(line);
      if (utterance_.size() > kLongestToken) throw fault("an utterance is over 1 MiB");
      return;
    }
    finish_utterance(out);
    if (line[0] == '*') {
      utterance_ = line;
      utterance_line_ = line_number();
    } else if (line.starts_with("@Begin")) {
      if (is_open_) throw fault("@Begin before the @End of the last transcript, which is truncated");
      is_open_ = true;
    } else if (line.starts_with("@End") && !line.starts_with("@EndT")) {
      is_open_ = false;
    } else if (line[0] != '@' && line[0] != '%') {
      throw fault("not CHAT: a line must begin with @, *, % or a tab");
    }
  }

  void take_end(Bytes& out) override {
    if (is_open_) throw fault("the transcript ends without @End, so it is truncated");
    finish_utterance(out);
  }

  void finish_utterance(Bytes& out) {
    if (utterance_.empty()) return;
    const std::size_t colon = utterance_.find_first_of(": \t");
    if (colon == std::string::npos || colon == 1 || utterance_[colon] != ':')
      throw fault_at(utterance_line_, "a main tier must begin with *CODE:");
    const std::string speaker = utterance_.substr(1, colon - 1);
    find_words(std::string_view(utterance_).substr(colon + 1));
    const bool wanted = speakers_.empty() || std::ranges::contains(speakers_, speaker);
    std::uint64_t& count = counts_[speaker];
    for (const std::string_view item : items_) {
      spoken_form(item, word_);
      count += word_.empty() ? 0 : 1;
      if (wanted && !word_.empty()) append_token(out, word_);
    }
    utterance_.clear();
  }

  // Older transcripts write `no [x 3]` for a word or group that is said three times.
  void repeat(std::size_t scope, std::string_view times) {
    constexpr double kMostTimes = 1000;
    const double count = to_real(trimmed(times)).value_or(0);
    const std::size_t end = items_.size();
    if (count < 1 || count > kMostTimes ||
        count * static_cast<double>(end - scope) + static_cast<double>(end) > kLongestToken)
      throw fault_at(utterance_line_, "a repetition [x N] has no number from 1 to 1,000");
    for (int i = 1; i < count; ++i) {
      for (std::size_t item = scope; item < end; ++item) items_.push_back(items_[item]);
    }
  }

  static std::size_t blank_size(std::string_view text) {
    return is_space(text[0]) ? 1 : text.starts_with("\u00A0") ? 2 : 0;
  }

  // A code in square brackets applies to the word or <group> before it.
  void find_words(std::string_view text) {
    items_.clear();
    groups_.clear();
    std::size_t scope = 0;  // The last word or group begins here.
    while (!text.empty()) {
      std::size_t size = 1;
      if (text[0] == '[' || text[0] == '\x15') {
        size = text.find(text[0] == '[' ? ']' : '\x15', 1) + 1;
        if (size == 0) throw fault_at(utterance_line_, "a [code] or a time bullet is never closed");
        if (drops_retraced_ && text.starts_with("[/")) items_.resize(std::min(scope, items_.size()));
        if (!drops_retraced_ && text.starts_with("[x ")) repeat(scope, text.substr(3, size - 4));
      } else if (text[0] == '<') {
        groups_.push_back(items_.size());
      } else if (text[0] == '>') {
        if (groups_.empty()) throw fault_at(utterance_line_, "a > closes no <group>");
        scope = groups_.back();
        groups_.pop_back();
      } else if (blank_size(text) > 0) {
        size = blank_size(text);
      } else {
        size = text.starts_with("+<") ? 2 : 1;  // The first is a linker, not a group.
        while (size < text.size() && blank_size(text.substr(size)) == 0 && text[size] != '<' && text[size] != '>' &&
               text[size] != '[' && text[size] != '\x15')
          ++size;
        if (text[0] != ',' && !text.starts_with("(.")) scope = items_.size();
        items_.push_back(text.substr(0, size));
      }
      text.remove_prefix(size);
    }
    if (!groups_.empty()) throw fault_at(utterance_line_, "a <group> is never closed");
  }

  std::vector<std::string_view> speakers_;
  bool drops_retraced_;
  Tallies& counts_;
  std::string utterance_, word_;
  std::vector<std::string_view> items_;
  std::vector<std::size_t> groups_;
  std::uint64_t utterance_line_ = 0;
  bool is_open_ = false;
};

// Tells the speakers' shares, and throws if one was asked for in vain.
void account_for_speakers(const std::string& corpus, const CorpusOptions& options, const Tallies& words,
                          bool is_cut_short) {
  double total = 0;
  for (const auto& entry : words) total += static_cast<double>(entry.second);
  std::vector<std::string> shares;
  for (const auto& [speaker, count] : words)
    shares.push_back(fmt::format("{} {:.1f}%", speaker, 100 * static_cast<double>(count) / std::max(1.0, total)));
  const std::vector<std::string_view> wanted = chosen_speakers(options);
  for (const std::string_view speaker : wanted) {
    if (!words.contains(speaker) && !is_cut_short)
      throw Error(fmt::format("{}: nobody called {} speaks; the speakers are {}", corpus, in_quotes(speaker),
                              fmt::join(shares, ", ")));
  }
  if (wanted.empty() && shares.size() > 1)
    note(fmt::format("took the words of all speakers: {}; choose with --speaker", fmt::join(shares, ", ")));
}

Evidence recognise_chat(const Head& head) {
  return trimmed(head.bytes).starts_with("@UTF8") || trimmed(head.bytes).starts_with("@Begin") ? Evidence::kSignature
                                                                                               : Evidence::kNone;
}

OpenFile open_chat(Opening& file) {
  return refined(filtered<ChatReader>(std::move(file.text.stream), file.options, file.tallies), file.options.words);
}

}  // namespace

const Format& chat_format() {
  static const Format format{
      .name = "chat",
      .extensions = ".cha ",
      .recognise = recognise_chat,
      .takes = Format::kCase | Format::kApostrophes | Format::kNumbers | Format::kCharacters,
      .options = {{.name = "speaker",
                   .metavar = "CODE",
                   .help = "only these speakers, such as CHI or MOT,FAT",
                   .is_list = true},
                  {.name = "drop-retraced", .help = "leave out words that the speaker repeats or corrects"}},
      .open = open_chat,
      .finish = account_for_speakers};
  return format;
}

}  // namespace wordlaws
