#include "io/encoding.h"

#include <fmt/core.h>
#include <unicode/normalizer2.h>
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

std::string_view normalised(std::string_view text, std::string& storage) {
  constexpr std::string_view kMark = "\uFEFF";
  UErrorCode status = U_ZERO_ERROR;
  static const icu::Normalizer2& nfc = *icu::Normalizer2::getNFCInstance(status);
  if (text.find(kMark) == std::string_view::npos && nfc.isNormalizedUTF8(text, status) != 0) return text;
  std::string unmarked;
  for (std::size_t at = 0; !text.empty(); text.remove_prefix(std::min(text.size(), at + kMark.size()))) {
    at = std::min(text.find(kMark), text.size());
    unmarked += text.substr(0, at);
  }
  storage.clear();
  icu::StringByteSink sink(&storage);
  nfc.normalizeUTF8(0, unmarked, sink, nullptr, status);
  return storage;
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

TextStream open_text(const std::string& path, const std::string& encoding) {
  Stream stream = open_stream(path);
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

const char* binary_kind(Stream& stream) {
  const std::string_view head = stream.peek(512);
  if (head.starts_with("%PDF-")) return "this is a PDF file; make text of it with pdftotext";
  if (head.starts_with("PK\3\4")) return "this is a ZIP archive, Word or EPUB file; unpack it or save it as plain text";
  if (head.starts_with("\xD0\xCF\x11\xE0")) return "this is an old Word or Excel file; save it as plain text";
  if (head.starts_with("{\\rtf")) return "this is an RTF document; save it as plain text";
  if (head.starts_with("\x89PNG") || head.starts_with("\xFF\xD8\xFF") || head.starts_with("GIF89a"))
    return "this is a PNG, JPEG or GIF picture, not text";
  if (head.starts_with("\177ELF")) return "this is a binary program, not text";
  if (head.starts_with(std::string_view("MThd\0", 5)))
    return "this is a MIDI file; tokenize reads it with --format auto or midi";
  if (head.size() == 512 && head.substr(257).starts_with("ustar") && head[99] == '\0')
    return "this is a tar archive; unpack it, and name the directory";
  return nullptr;
}

void refuse_binary(Stream& stream, bool allow_nul) {
  const char* kind = binary_kind(stream);
  if (kind == nullptr && !allow_nul && stream.peek(4096).find('\0') != std::string_view::npos) {
    kind = "NUL bytes: this is a binary file, or UTF-16 without a byte-order mark (then use --encoding utf-16le)";
  }
  if (kind != nullptr) throw Error(fmt::format("{}: {}", stream.name(), kind));
}

Stream decoded_unless_utf8(TextStream text, const std::string& encoding) {
  constexpr std::size_t kEvidence = 4096;
  const std::string_view head = text.stream.peek(kEvidence + 3);
  if (text.encoding_known || valid_utf8_prefix(head) >= std::min(kEvidence, head.size())) return std::move(text.stream);
  return filtered<DecodedSource>(std::move(text.stream), encoding);
}

}  // namespace wordlaws
