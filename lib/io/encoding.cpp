#include "io/encoding.h"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/utf8.h>

#include "core/error.h"
#include "core/notify.h"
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

  Decoder decoder_;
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

std::string not_valid_in(std::string_view encoding) {
  return fmt::format(
      "bytes that are not valid {}; name the file's encoding with --encoding (such as latin1 or shift_jis)", encoding);
}

Decoder::Converter Decoder::open(const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  Converter converter(ucnv_open(encoding.c_str(), &status), ucnv_close);
  ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  ucnv_setFromUCallBack(converter.get(), UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  if (U_FAILURE(status) != 0) throw UsageError("unknown encoding " + in_quotes(encoding));
  return converter;
}

Decoder::Decoder(std::string encoding, std::string file, std::uint64_t line)
    : encoding_(std::move(encoding)), file_(std::move(file)), line_(line), from_(open(encoding_)), to_(open("UTF-8")) {}

void Decoder::decode(std::string_view bytes, bool last, Bytes& out) {
  if (bytes.empty()) bytes = "";  // ICU refuses a null pointer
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

void refuse_binary(Stream& stream) {
  const std::string_view head = stream.peek(4096);
  const auto refuse = [&](std::string_view what) { throw Error(fmt::format("{}: {}", stream.name(), what)); };
  if (head.starts_with("%PDF-")) refuse("this is a PDF file; make text of it with pdftotext");
  if (head.starts_with("PK\3\4"))
    refuse("this is a ZIP archive, Word or EPUB file; unpack it or save it as plain text");
  if (head.find('\0') != std::string_view::npos) {
    refuse("NUL bytes: this is a binary file, or UTF-16 without a byte-order mark (then use --encoding utf-16le)");
  }
}

}  // namespace wordlaws
