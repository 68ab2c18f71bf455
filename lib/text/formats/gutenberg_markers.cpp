#include "text/formats/gutenberg_markers.h"

#include <algorithm>
#include <initializer_list>

#include "core/parse.h"

namespace wordlaws {
namespace {

constexpr std::size_t kLongestGap = 4096;   // It is between two links of a chain; the licence's longest is half this.
constexpr std::size_t kLongestLine = 1024;  // Longer lines are looked at in parts.
constexpr std::size_t kNowhere = std::string_view::npos;

class Line {
 public:
  Line(std::string_view text, std::size_t begin) : begin_(begin) {
    const std::string_view rest = text.substr(begin, kLongestLine);
    const std::string_view content = rest.substr(0, rest.find_first_of("\r\n"));
    const std::string_view after = text.substr(begin + content.size());
    end_ = begin + content.size() + (after.starts_with("\r\n") ? 2 : content.size() < rest.size() ? 1 : 0);
    small_ = trimmed(content.starts_with("\xEF\xBB\xBF") ? content.substr(3) : content);
    for (std::size_t at = 0; (at = small_.find("\u00A0", at)) != kNowhere;) small_.replace(at, 2, " ");
    std::replace(small_.begin(), small_.end(), '\xA0', ' ');
    for (char& c : small_) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c;
  }

  std::size_t begin() const { return begin_; }
  std::size_t end() const { return end_; }
  bool blank() const { return small_.empty(); }
  bool ends_in_star() const { return small_.ends_with('*'); }
  // Returns them in lower case, without leading stars and brackets.
  std::string_view words() const {
    return std::string_view(small_).substr(std::min(small_.find_first_not_of("*[ "), small_.size()));
  }

  bool has(std::initializer_list<std::string_view> phrases) const {
    return std::any_of(phrases.begin(), phrases.end(), [&](auto phrase) { return small_.find(phrase) != kNowhere; });
  }
  bool opens_with(std::initializer_list<std::string_view> phrases) const {
    return std::any_of(phrases.begin(), phrases.end(), [&](auto phrase) { return words().starts_with(phrase); });
  }

  bool is_start_marker() const {
    return small_.starts_with('*') && ((opens_with({"start of "}) && has({"project gutenberg"})) ||
                                       opens_with({"end*the small print", "end the small print"}));
  }
  // The etexts of 2001 and 2002 have their small print at the end, and no marker but the paragraph that says so.
  bool defers_small_print() const { return opens_with({"the \"legal small print\" and other information"}); }
  bool is_end_marker() const {
    return opens_with({"end of the project gutenberg", "end of this project gutenberg", "end of project gutenberg",
                       "the full project gutenberg license"}) ||
           (small_.starts_with('*') && opens_with({"end of "}) && has({"project gutenberg"}));
  }
  bool is_title() const {
    return has({"project gutenberg ebook of", "project gutenberg ebook, ", "project gutenberg etext of",
                "project gutenberg etext, "}) ||
           opens_with({"project gutenberg's"});
  }
  bool names_project() const { return has({"project gutenberg", "gutenberg-tm", "small print"}); }
  // These may follow the licence's closing sentence.
  bool is_trailer() const { return has({"new ebooks", "gutenberg.org", "gutenberg.net", "gutindex", "full license"}); }
  bool is_credit() const {
    return opens_with({"produced by", "e-text prepared by", "etext prepared by", "transcribed from", "scanned by",
                       "scanned and proofed by", "credits:", "note: project gutenberg also has",
                       "note: images of the original pages", "images of the original pages are available",
                       "project gutenberg has the other"}) ||
           (opens_with({"this e"}) && has({"text was ", "book was "}) && has({"prepared", "produced", "created"}));
  }

 private:
  std::size_t begin_, end_;
  std::string small_;
};

// Returns where the first line from `from` on that names Gutenberg begins.
std::size_t next_mention(std::string_view text, std::size_t from, std::size_t limit) {
  const std::string_view searched = text.substr(0, limit + kLongestLine);
  for (std::size_t at = from; (at = searched.find('G', at)) != kNowhere; ++at) {
    if (const auto word = text.substr(at, 9); word != "Gutenberg" && word != "GUTENBERG") continue;
    const std::size_t earliest = std::max(from, at - std::min(at, kLongestLine / 2));
    const std::size_t begin = earliest + text.substr(earliest, at - earliest).find_last_of("\r\n") + 1;
    return begin < limit ? begin : kNowhere;
  }
  return kNowhere;
}

// A long title wraps a marker onto a second line.
std::size_t end_of_marker(std::string_view text, const Line& marker) {
  Line second(text, marker.end());
  if (marker.defers_small_print()) {
    while (!second.blank()) second = Line(text, second.end());
    return second.begin();
  }
  if (marker.ends_in_star() || second.blank()) return marker.end();
  return second.ends_in_star() || (marker.is_end_marker() && Line(text, second.end()).blank()) ? second.end()
                                                                                               : marker.end();
}

// Passes over the paragraphs that credit the volunteers. One with no end in sight is a credit of one line.
std::size_t after_credits(std::string_view text, std::size_t from) {
  constexpr int kLongestCredit = 8;
  Line line(text, from);
  while (line.blank() && line.end() < text.size()) line = Line(text, line.end());
  if (!line.is_credit()) return from;
  const std::size_t first_end = line.end();
  for (int count = 0; !line.blank(); ++count, line = Line(text, line.end())) {
    if (count == kLongestCredit || (count > 0 && line.is_end_marker())) return first_end;
  }
  return after_credits(text, line.begin());
}

// A title may be joined to the last line of a file that had no final line break.
std::size_t title_start(std::string_view text, const Line& title) {
  const std::size_t at = text.substr(title.begin(), title.end() - title.begin()).find("The Project Gutenberg");
  return title.begin() + (at == kNowhere ? 0 : at);
}

// Follows the chain from the line at `begin`. Returns true if it is boilerplate; found.end is its end in any case.
// A header begins at its title line, or if it has none at `untitled_begin`.
bool follow_chain(std::string_view text, std::size_t begin, std::size_t untitled_begin, Boilerplate& found) {
  constexpr std::string_view kEncodingLabel = "character set encoding:";
  text = text.substr(0, begin + kLongestBoilerplate);
  Line line(text, begin);
  const bool is_footer = line.is_end_marker();
  found = {begin, is_footer ? end_of_marker(text, line) : line.end(), false, ""};
  if (!line.names_project()) return false;
  std::optional<std::size_t> title;
  for (bool is_closed = false; line.begin() < std::min(text.size(), found.end + kLongestGap);
       line = Line(text, line.end())) {
    if ((is_closed && line.names_project()) || (line.is_end_marker() && !is_footer)) break;
    if (line.is_start_marker() || line.defers_small_print()) {
      found.begin = is_footer ? begin : title.value_or(untitled_begin);
      found.end = after_credits(text, end_of_marker(text, line));
      return found.opens_book = true;
    }
    if (!title && line.is_title()) title = title_start(text, line);
    if (line.opens_with({kEncodingLabel})) found.encoding = trimmed(line.words().substr(kEncodingLabel.size()));
    if (line.names_project() || line.is_trailer()) found.end = std::max(found.end, line.end());
    is_closed = is_closed || (is_footer && line.has({"hear about new ebooks"}));
  }
  found.encoding.clear();
  return is_footer;
}

}  // namespace

std::optional<Boilerplate> find_boilerplate(std::string_view text, std::size_t limit, bool starts_file) {
  Boilerplate found;
  for (std::size_t begin = 0; (begin = next_mention(text, found.end, limit)) != kNowhere;) {
    if (follow_chain(text, begin, starts_file && begin < kLongestGap ? 0 : begin, found)) return found;
  }
  return std::nullopt;
}

}  // namespace wordlaws
