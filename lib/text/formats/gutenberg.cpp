#include "text/formats/gutenberg.h"

#include "io/filter.h"
#include "io/lines.h"
#include "io/scan.h"
#include "text/formats/gutenberg_markers.h"
#include "text/formats/unwrap.h"

namespace wordlaws {
namespace {

// The boilerplate cuts the stream into stretches, each of which is read as it would be in a file of its own.
class GutenbergSource : public Filter {
 public:
  GutenbergSource(Stream stream, bool encoding_known, bool is_named, std::function<void(std::string_view)> on_found)
      : Filter(std::move(stream)),
        encoding_known_(encoding_known),
        is_named_(is_named),
        on_found_(std::move(on_found)) {
    begin_stretch("", /*is_book=*/false);
  }

 private:
  bool produce(Bytes& out) override {
    constexpr std::size_t kWindow = 5 * kLongestBoilerplate;
    const std::string_view window = input().peek(kWindow);
    const std::size_t limit = window.size() < kWindow ? window.size() : kWindow - kLongestBoilerplate;
    const auto found = find_boilerplate(window, limit, std::exchange(starts_file_, false));
    const std::size_t size = found ? found->begin : limit;
    if (found) tell(": header, credits and licence left out");
    if (std::exchange(starts_stretch_, false) && !unwrapper_) {
      const bool has_footer = found && !found->opens_book;
      const bool is_wrapped = !has_footer && is_plainly_wrapped(window.substr(0, std::min(size, kHeadSize)));
      if (is_wrapped) tell(": wrapped lines joined");
      if (has_footer || is_wrapped) unwrapper_.emplace();
    }
    write_body(window, size, /*ends_stretch=*/found || window.empty(), out);
    if (found) {
      const std::size_t lines = count_lines(window.substr(found->begin, found->end - found->begin));
      out.extend_to(std::fill_n(out.room(lines), lines, '\n'));
      line_ += lines;
      begin_stretch(found->encoding, found->opens_book);
    }
    input().skip(found ? found->end : limit);
    return !window.empty();
  }

  void begin_stretch(const std::string& encoding, bool is_book) {
    // A header may be followed by a second marker, which states nothing.
    if (!is_book || !encoding.empty()) stated_ = encoding_known_ ? "" : encoding;
    decoder_ = std::make_unique<StatedDecoder>(stated_, input().name(), line_);
    unwrapper_.reset();
    if (is_book || is_named_) unwrapper_.emplace();
    starts_stretch_ = true;
  }

  void write_body(std::string_view window, std::size_t size, bool ends_stretch, Bytes& out) {
    decoded_.clear();
    decoder_->decode(window, size, ends_stretch, unwrapper_ ? decoded_ : out);
    if (unwrapper_) unwrapper_->unwrap(decoded_.view(), ends_stretch, out);
    line_ += count_lines(window.substr(0, size));
  }

  void tell(std::string_view what) {
    if (on_found_) std::exchange(on_found_, nullptr)(what);
  }

  bool encoding_known_, is_named_, starts_file_ = true, starts_stretch_ = true;
  std::function<void(std::string_view)> on_found_;
  std::string stated_;
  std::unique_ptr<StatedDecoder> decoder_;
  std::optional<Unwrapper> unwrapper_;
  Bytes decoded_;
  std::uint64_t line_ = 1;
};

}  // namespace

Stream without_gutenberg_boilerplate(TextStream text, bool is_named, std::function<void(std::string_view)> on_found) {
  return filtered<GutenbergSource>(std::move(text.stream), text.encoding_known, is_named, std::move(on_found));
}

}  // namespace wordlaws
