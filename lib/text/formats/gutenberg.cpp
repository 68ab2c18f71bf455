#include "text/formats/gutenberg.h"

#include "io/filter.h"
#include "io/scan.h"
#include "text/formats/gutenberg_markers.h"

namespace wordlaws {
namespace {

// Returns ICU's name for a header's label, such as "ISO Latin-1" or "ISO-646-US (US-ASCII)", or nothing for UTF-8 or
// none.
std::string converter_for(const std::string& label) {
  // Windows-1252 differs only in having letters and quotation marks where Latin-1 has controls that no book uses.
  if (label.ends_with("latin-1") || label.ends_with("latin1") || label.ends_with("8859-1")) return "windows-1252";
  return label.find("utf") == std::string::npos && is_known_encoding(label) ? label : "";
}

class GutenbergSource : public Filter {
 public:
  GutenbergSource(Stream stream, bool encoding_known, std::function<void()> on_found)
      : Filter(std::move(stream)), encoding_known_(encoding_known), on_found_(std::move(on_found)) {}

 private:
  bool produce(Bytes& out) override {
    constexpr std::size_t kWindow = 5 * kLongestBoilerplate;
    const std::string_view window = input().peek(kWindow);
    const std::size_t limit = window.size() < kWindow ? window.size() : kWindow - kLongestBoilerplate;
    const auto found = find_boilerplate(window, limit, std::exchange(starts_file_, false));
    write_body(window, found ? found->begin : limit, /*ends_book=*/found || window.empty(), out);
    if (found) {
      if (on_found_) std::exchange(on_found_, nullptr)();
      const std::size_t lines = count_lines(window.substr(found->begin, found->end - found->begin));
      out.extend_to(std::fill_n(out.room(lines), lines, '\n'));
      line_ += lines;
      decoder_.reset();
      stated_ = encoding_known_ ? "" : converter_for(found->encoding);
    }
    input().skip(found ? found->end : limit);
    return !window.empty();
  }

  void write_body(std::string_view window, std::size_t size, bool ends_book, Bytes& out) {
    const std::string_view body = window.substr(0, size);
    if (!stated_.empty()) choose_encoding(window, size);
    if (decoder_) {
      decoder_->decode(body, ends_book, out);
    } else {
      out.append(body);
    }
    line_ += count_lines(body);
  }

  // A book that was saved again as UTF-8 still states its old encoding. The first bytes beyond ASCII tell.
  void choose_encoding(std::string_view window, std::size_t size) {
    constexpr std::size_t kEvidence = 4096;
    const std::string_view body = window.substr(0, size);
    const auto first = static_cast<std::size_t>(
        std::find_if(body.begin(), body.end(), [](char c) { return (c & 0x80) != 0; }) - body.begin());
    if (first == size) return;
    if (valid_utf8_prefix(window.substr(first, kEvidence + 3)) < std::min(kEvidence, size - first)) {
      decoder_.emplace(stated_, input().name(), line_);
    }
    stated_.clear();
  }

  bool encoding_known_, starts_file_ = true;
  std::function<void()> on_found_;
  std::string stated_;  // It is kept until the book's bytes have shown whether it applies.
  std::optional<TextDecoder> decoder_;
  std::uint64_t line_ = 1;
};

}  // namespace

Stream without_gutenberg_boilerplate(TextStream text, std::function<void()> on_found) {
  return filtered<GutenbergSource>(std::move(text.stream), text.encoding_known, std::move(on_found));
}

}  // namespace wordlaws
