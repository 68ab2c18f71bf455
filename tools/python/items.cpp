#include "items.h"

#include <unicode/utf8.h>

#include <algorithm>
#include <array>

#include "core/buffer.h"
#include "core/context.h"
#include "core/parse.h"
#include "core/pipeline.h"
#include "io/output.h"

namespace wordlaws {
namespace {

namespace py = pybind11;

constexpr std::string_view kFileName = "a temporary file";

// Asking a str for its UTF-8 would leave a copy in it for good, unless it is ASCII. So `owner` keeps any copy.
std::string_view utf8_of(py::handle text, py::object& owner) {
  if (PyUnicode_IS_COMPACT_ASCII(text.ptr()) != 0)
    return {static_cast<const char*>(PyUnicode_DATA(text.ptr())),
            static_cast<std::size_t>(PyUnicode_GET_LENGTH(text.ptr()))};
  owner = py::reinterpret_steal<py::object>(PyUnicode_AsUTF8String(text.ptr()));
  if (!owner) throw py::error_already_set();
  return {PyBytes_AS_STRING(owner.ptr()), static_cast<std::size_t>(PyBytes_GET_SIZE(owner.ptr()))};
}

// It has no early exit, so that the compiler can take many bytes at once.
bool needs_escapes(std::string_view text) {
  unsigned char found = 0;
  for (const unsigned char c : text)
    found |= static_cast<unsigned char>(c < ' ') | static_cast<unsigned char>(c == '"') |
             static_cast<unsigned char>(c == '\\');
  return found != 0;
}

void append_escaped(std::string_view text, Bytes& out) {
  constexpr std::size_t kStep = 32, kLongestEscape = 6;
  constexpr std::string_view kHexadecimal = "0123456789abcdef";
  for (std::size_t at = 0; at < text.size(); at += kStep) {
    const std::string_view part = text.substr(at, kStep);
    if (!needs_escapes(part)) {
      out.append(part);
      continue;
    }
    char* next = out.room(kLongestEscape * kStep);
    for (const char c : part) {
      const auto code = static_cast<unsigned char>(c);
      if (c == '\n') {
        next = std::copy_n("\\n", 2, next);
      } else if (code < ' ') {
        next =
            std::ranges::copy(std::array{'\\', 'u', '0', '0', kHexadecimal[code / 16], kHexadecimal[code % 16]}, next)
                .out;
      } else {
        if (c == '"' || c == '\\') *next++ = '\\';
        *next++ = c;
      }
    }
    out.extend_to(next);
  }
}

// Appends the UTF-8 of a str and a line feed, without calling the interpreter. A surrogate is left for the library to
// refuse.
void append_line(PyObject* text, Bytes& out) {
  const auto size = static_cast<std::size_t>(PyUnicode_GET_LENGTH(text));
  const auto* const data = static_cast<const char*>(PyUnicode_DATA(text));
  char* const line = out.room(U8_MAX_LENGTH * size + 1);
  std::size_t length = 0;
  if (__uint128_t bytes = 0; PyUnicode_IS_COMPACT_ASCII(text) != 0 && size < sizeof bytes) {
    // Lengths vary at random, so no branch may depend on them. The token is loaded in one piece, with its final NUL and
    // the end of the object's header, which is then shifted out.
    const std::size_t header_bytes = sizeof bytes - size - 1;
    std::memcpy(&bytes, data - header_bytes, sizeof bytes);
    bytes >>= 8 * header_bytes;
    std::memcpy(line, &bytes, sizeof bytes);
    length = size;
  } else {
    const auto kind = PyUnicode_KIND(text);
    for (std::size_t i = 0; i < size; ++i) U8_APPEND_UNSAFE(line, length, PyUnicode_READ(kind, data, i));
  }
  line[length] = '\n';
  out.extend_to(line + length + 1);
}

struct NotTokens {};

// Replaces `lines` by a line for each item, or throws NotTokens.
void make_token_lines(std::span<PyObject* const> items, Bytes& lines) {
  constexpr std::size_t kPrefetchDistance = 32;
  lines.clear();
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i + kPrefetchDistance < items.size()) __builtin_prefetch(items[i + kPrefetchDistance]);
    if (!PyUnicode_Check(items[i]) || PyUnicode_GET_LENGTH(items[i]) == 0) throw NotTokens();
    append_line(items[i], lines);
  }
  std::uint32_t spaces = 0;
  for (const char c : lines) spaces += is_space(c) ? 1 : 0;
  if (spaces != items.size()) throw NotTokens();
}

// All threads read the objects. None can change meanwhile, since the caller keeps the interpreter's lock.
void write_token_lines(std::span<PyObject* const> items, int descriptor) {
  constexpr std::size_t kSliceItems = 1 << 15;
  struct Slice {
    std::span<PyObject* const> items;
    Bytes lines;
  };
  run_pipeline<Slice>(
      [&](Slice& slice) {
        slice.items = items.first(std::min(kSliceItems, items.size()));
        items = items.subspan(slice.items.size());
        return !slice.items.empty();
      },
      [](Slice& slice) { make_token_lines(slice.items, slice.lines); },
      [&](const Slice& slice) { write_all(descriptor, slice.lines.view(), kFileName); });
}

}  // namespace

bool write_token_list(const py::list& items, int descriptor, const Command::Keywords& threads) {
  constexpr std::size_t kItemsInOneHold = 1 << 21;  // So many keep the interpreter's lock for about 10 ms.
  Context context;
  const Context::Scope scope(context);
  Command("wordlaws", "").take(threads);
  try {
    for (std::size_t done = 0; done < items.size(); done += kItemsInOneHold) {
      write_token_lines({PySequence_Fast_ITEMS(items.ptr()) + done, std::min(kItemsInOneHold, items.size() - done)},
                        descriptor);
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      const py::gil_scoped_release other_threads_turn;
    }
  } catch (const NotTokens&) {
    return false;
  }
  return true;
}

bool write_text_list(const py::list& items, int descriptor) {
  using namespace std::string_view_literals;
  constexpr std::size_t kPiece = 1 << 18;
  const auto is_text = [](py::handle item) { return item.is_none() || py::isinstance<py::str>(item); };
  if (!std::all_of(items.begin(), items.end(), is_text)) return false;
  py::object owner;
  Bytes records;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (const py::object item = items[i]; py::isinstance<py::str>(item)) {
      records.append("{\"text\":\""sv);
      append_escaped(utf8_of(item, owner), records);
      records.append("\"}\n"sv);
    } else {
      records.append("{\"text\":null}\n"sv);
    }
    if (records.size() < kPiece && i + 1 < items.size()) continue;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    const py::gil_scoped_release unlocked;
    write_all(descriptor, records.view(), kFileName);
    records.clear();
  }
  return true;
}

}  // namespace wordlaws
