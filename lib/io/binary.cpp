#include "io/binary.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/error.h"

namespace wordlaws {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view opening;
  const char* advice;
};

constexpr const char* kPicture = "this is a picture, not text";
constexpr std::array kSignatures{
    Signature{"%PDF-", "this is a PDF file; make text of it with pdftotext FILE -"},
    Signature{"%!PS", "this is a PostScript file; make text of it with ps2ascii FILE"},
    Signature{"PK\3\4",
              "this is a ZIP archive, or a Word, Excel or EPUB file; unpack it, or save it as plain text or CSV"},
    Signature{"\xD0\xCF\x11\xE0", "this is an old Word or Excel file; save it as plain text or CSV"},
    Signature{"{\\rtf", "this is an RTF document; save it as plain text"},
    Signature{"\x89PNG", kPicture},
    Signature{"\xFF\xD8\xFF", kPicture},
    Signature{"GIF89a", kPicture},
    Signature{"\177ELF", "this is a binary program, not text"},
    Signature{"MThd\0"sv, "this is a MIDI file; tokenize reads it with --format auto or midi"},
    Signature{"\x93NUMPY", "this is a NumPy file; tokenize reads its ids with --format auto or ids"},
    Signature{"SQLite format 3\0"sv,
              "this is an SQLite database; pipe its text with sqlite3 -json FILE 'select * from TABLE'"},
    Signature{"PAR1\x15", "this is a Parquet file; pipe its records with duckdb -json -c \"from 'FILE.parquet'\""},
    Signature{"ARROW1\0"sv,
              "this is an Arrow file; pipe its records with python3 -c 'import sys, json, pyarrow; "
              "json.dump(pyarrow.ipc.open_file(\"FILE\").read_all().to_pylist(), sys.stdout, default=str)'"},
};
constexpr const char* kArrowStream =
    "this is an Arrow stream, as Hugging Face's datasets keeps; pipe its records with python3 -c 'import sys, json, "
    "pyarrow; json.dump(pyarrow.ipc.open_stream(\"FILE\").read_all().to_pylist(), sys.stdout, default=str)'";

// A message begins with a mark and its size, and then has the place of its first table.
bool is_arrow_stream(std::string_view head) {
  return head.size() > 12 && head.starts_with("\xFF\xFF\xFF\xFF") && head[7] == '\0' && head[8] != '\0' &&
         head.substr(9, 3) == "\0\0\0"sv;
}

// Text in UTF-16 has spaces or line breaks, and no other control characters. `high` is the place of a unit's high byte.
bool is_utf16(std::string_view head, std::size_t high) {
  std::size_t spaces = 0;
  for (std::size_t at = 0; at + 1 < head.size(); at += 2) {
    if (head[at + high] != '\0') continue;
    const auto low = static_cast<unsigned char>(head[at + 1 - high]);
    if (low < '\t' || (low > '\r' && low < ' ')) return false;
    spaces += low <= ' ' ? 1 : 0;
  }
  return spaces > 0 && 500 * spaces >= head.size();
}

const char* kind_with_nul(std::string_view head) {
  if (is_utf16(head, 1)) return "this looks like UTF-16 without a byte-order mark; use --encoding utf-16le";
  if (is_utf16(head, 0)) return "this looks like UTF-16 without a byte-order mark; use --encoding utf-16be";
  const auto is_control = [](unsigned char c) { return c < '\t'; };
  if (100 * std::count_if(head.begin(), head.end(), is_control) < static_cast<std::ptrdiff_t>(head.size()))
    return "NUL bytes: if this is text and not a binary file, remove them with tr -d '\\0'";
  return "NUL bytes: this is a binary file; if it holds raw token ids, use --format u16 or u32";
}

}  // namespace

const char* binary_kind(Stream& stream) {
  const std::string_view head = stream.peek(512);
  for (const auto& [opening, advice] : kSignatures) {
    if (head.starts_with(opening)) return advice;
  }
  if (is_arrow_stream(head)) return kArrowStream;
  if (head.size() == 512 && head.substr(257).starts_with("ustar") && head[99] == '\0')
    return "this is a tar archive; unpack it, and name the directory";
  return nullptr;
}

void refuse_binary(Stream& stream, bool allow_nul) {
  const char* kind = binary_kind(stream);
  const std::string_view head = stream.peek(4096);
  if (kind == nullptr && !allow_nul && head.contains('\0')) kind = kind_with_nul(head);
  if (kind != nullptr) throw Error(fmt::format("{}: {}", stream.name(), kind));
}

}  // namespace wordlaws
