#include "io/encoding.h"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/utf8.h>

#include "core/context.h"
#include "core/error.h"
#include "io/filter.h"
#include "io/scan.h"

namespace wordlaws {
namespace {

class DecodedSource : public Filter {
 public:
  DecodedSource(Stream stream, const std::string& encoding)
      : Filter(std::move(stream)), decoder_(encoding, input().name()) {}

 private:
  bool produce(Bytes& out) override {
    const std::string_view bytes = input().peek(1 << 16);
    decoder_.decode(bytes, /*last=*/bytes.empty(), out);
    input().skip(bytes.size());
    return !bytes.empty();
  }

  TextDecoder decoder_;
};

constexpr std::size_t kEvidence = 4096;  // So many bytes show whether a text is UTF-8.

// Windows-1252 differs only in having letters and quotation marks where Latin-1 has controls that no text uses.
std::string converter_for(const std::string& label) {
  if (label.ends_with("latin-1") || label.ends_with("latin1") || label.ends_with("8859-1")) return "windows-1252";
  // Pages that state GB 2312 have the characters of its successors too.
  if (label == "gb2312") return "gb18030";
  return !label.contains("utf") && is_known_encoding(label) ? label : "";
}

class CheckedSource : public Filter {
 public:
  CheckedSource(Stream stream, const std::string& label) : Filter(std::move(stream)), decoder_(label, input().name()) {}

 private:
  bool produce(Bytes& out) override {
    constexpr std::size_t kBatch = 1 << 16;
    const std::string_view window = input().peek(kBatch + kEvidence + 3);
    std::size_t size = std::min(window.size(), kBatch);
    while (size < std::min(window.size(), kBatch + 3) && U8_IS_TRAIL(window[size])) ++size;
    decoder_.decode(window, size, /*last=*/size == window.size(), out);
    const std::size_t valid = valid_utf8_prefix(out.view());
    line_ += count_lines(out.view().substr(0, valid));
    if (valid < out.size()) throw Error(fmt::format("{}:{}: {}", input().name(), line_, not_valid_in("UTF-8")));
    input().skip(size);
    return size < window.size();
  }

  StatedDecoder decoder_;
  std::uint64_t line_ = 1;
};

}  // namespace

bool is_known_encoding(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  ucnv_close(ucnv_open(name.c_str(), &status));
  return U_SUCCESS(status) != 0 && !name.empty();
}

std::size_t valid_utf8_prefix(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  for (std::size_t next = 0; next < text.size();) {
    std::uint64_t eight = 0x80;
    if (next + 8 <= text.size()) std::memcpy(&eight, bytes + next, 8);
    if ((eight & 0x8080'8080'8080'8080) == 0) {
      next += 8;
      continue;
    }
    const std::size_t at = next;
    UChar32 c = 0;
    U8_NEXT(bytes, next, text.size(), c);
    if (c < 0) return at;
  }
  return text.size();
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t valid = valid_utf8_prefix(text);
    for (const char c : text.substr(0, valid))
      shown += static_cast<unsigned char>(c) < ' ' ? "\uFFFD" : std::string(1, c);
    if (valid < text.size()) shown += "\uFFFD";
    text.remove_prefix(std::min(valid + 1, text.size()));
  }
  return shown;
}

std::string not_valid_in(std::string_view encoding) {
  return fmt::format(
      "bytes that are not valid {}; name the file's encoding with --encoding (such as latin1 or shift_jis)", encoding);
}

TextDecoder::Converter TextDecoder::open(const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  Converter converter(ucnv_open(encoding.c_str(), &status), ucnv_close);
  ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  ucnv_setFromUCallBack(converter.get(), UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  if (U_FAILURE(status) != 0) throw UsageError("unknown encoding " + in_quotes(encoding));
  return converter;
}

TextDecoder::TextDecoder(std::string encoding, std::string file, std::uint64_t line)
    : encoding_(std::move(encoding)), file_(std::move(file)), line_(line), from_(open(encoding_)), to_(open("UTF-8")) {}

void TextDecoder::decode(std::string_view bytes, bool last, Bytes& out) {
  if (bytes.empty()) bytes = "";  // ICU refuses a null pointer.
  const char* source = bytes.data();
  UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
  while (status == U_BUFFER_OVERFLOW_ERROR) {
    const std::size_t room = 2 * bytes.size() + 16;
    char* const start = out.room(room);
    char* target = start;
    status = U_ZERO_ERROR;
    ucnv_convertEx(to_.get(), from_.get(), &target, start + room, &source, bytes.data() + bytes.size(), pivot_.data(),
                   &pivot_read_, &pivot_written_, pivot_.end(), /*reset=*/0, static_cast<UBool>(last), &status);
    out.extend_to(target);
    line_ += count_lines({start, target});
  }
  if (U_SUCCESS(status) != 0) return;
  // What was decoded just before the fault is still in the pivot.
  line_ += static_cast<std::uint64_t>(std::count(pivot_read_, pivot_written_, u'\n'));
  throw Error(fmt::format("{}:{}: {}", file_, line_, not_valid_in(encoding_)));
}

StatedDecoder::StatedDecoder(const std::string& label, std::string file, std::uint64_t line)
    : stated_(converter_for(label)), file_(std::move(file)), line_(line) {}

void StatedDecoder::decode(std::string_view window, std::size_t size, bool last, Bytes& out) {
  const std::string_view text = window.substr(0, size);
  if (!stated_.empty()) {
    const auto first = static_cast<std::size_t>(
        std::find_if(text.begin(), text.end(), [](char c) { return (c & 0x80) != 0; }) - text.begin());
    const std::size_t judged = std::min(kEvidence, (last ? size : window.size()) - first);
    if (first < size && valid_utf8_prefix(window.substr(first, kEvidence + 3)) < judged)
      decoder_.emplace(stated_, file_, line_);
    if (first < size) stated_.clear();
    line_ += count_lines(text);
  }
  if (decoder_) return decoder_->decode(text, last, out);
  out.append(text);
}

TextStream open_text(const std::string& path, const std::string& encoding) {
  return as_text(open_stream(path), encoding);
}

TextStream as_text(Stream stream, const std::string& encoding) {
  const std::string_view head = stream.peek(4);
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark_size = 0;
  const char* mark =
      ucnv_detectUnicodeSignature(head.data(), static_cast<std::int32_t>(head.size()), &mark_size, &status);
  // The signatures of ICU's other encodings can begin ordinary text.
  const bool marked =
      mark != nullptr && std::string_view(mark).starts_with("UTF-") && std::string_view(mark) != "UTF-7";
  const std::string chosen = marked ? mark : encoding;
  if (marked) stream.skip(static_cast<std::size_t>(mark_size));
  if (marked && !encoding.empty() && encoding.find_first_of("uU") != 0) {
    note(fmt::format("{}: read as {}, which its byte-order mark names, not as {}", stream.name(), chosen, encoding));
  }
  if (chosen.empty() || ucnv_compareNames(chosen.c_str(), "UTF-8") == 0) return {std::move(stream), !encoding.empty()};
  return {filtered<DecodedSource>(std::move(stream), chosen), true};
}

Stream checked_text(TextStream text, const std::string& label) {
  return filtered<CheckedSource>(std::move(text.stream), text.encoding_known ? "" : label);
}

Stream decoded_unless_utf8(TextStream text, const std::string& encoding) {
  const std::string_view head = text.stream.peek(kEvidence + 3);
  if (text.encoding_known || valid_utf8_prefix(head) >= std::min(kEvidence, head.size())) return std::move(text.stream);
  return filtered<DecodedSource>(std::move(text.stream), encoding);
}

}  // namespace wordlaws
