#include "items.h"

#include <algorithm>
#include <array>

#include "core/buffer.h"
#include "core/parse.h"
#include "io/output.h"

namespace wordlaws {
namespace {

namespace py = pybind11;

// Asking a str for its UTF-8 would leave a copy in it for good, unless it is ASCII. So `owner` keeps any copy.
std::string_view utf8_of(py::handle text, py::object& owner) {
  if (PyUnicode_IS_COMPACT_ASCII(text.ptr()) != 0)
    return {static_cast<const char*>(PyUnicode_DATA(text.ptr())),
            static_cast<std::size_t>(PyUnicode_GET_LENGTH(text.ptr()))};
  owner = py::reinterpret_steal<py::object>(PyUnicode_AsUTF8String(text.ptr()));
  if (!owner) throw py::error_already_set();
  return {PyBytes_AS_STRING(owner.ptr()), static_cast<std::size_t>(PyBytes_GET_SIZE(owner.ptr()))};
}

// Calls `append(item, bytes)` until it returns false. Other threads may run, and change the list, at each write.
template <class Append>
bool write_each(const py::list& items, int descriptor, const Append& append) {
  constexpr std::size_t kPiece = 1 << 18;
  Bytes bytes;
  for (Py_ssize_t next = 0; next < PyList_GET_SIZE(items.ptr()); bytes.clear()) {
    for (; next < PyList_GET_SIZE(items.ptr()) && bytes.size() < kPiece; ++next) {
      if (!append(py::handle(PyList_GET_ITEM(items.ptr(), next)), bytes)) return false;
    }
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    const py::gil_scoped_release unlocked;
    write_all(descriptor, bytes.view(), "a temporary file");
  }
  return true;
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

}  // namespace

bool write_token_list(const py::list& items, int descriptor) {
  py::object owner;
  return write_each(items, descriptor, [&](py::handle item, Bytes& out) {
    if (!py::isinstance<py::str>(item)) return false;
    const std::string_view token = utf8_of(item, owner);
    char* next = out.room(token.size() + 1);
    for (const char c : token) {
      if (is_space(c)) return false;
      *next++ = c;
    }
    *next++ = '\n';
    out.extend_to(next);
    return !token.empty();
  });
}

bool write_text_list(const py::list& items, int descriptor) {
  using namespace std::string_view_literals;
  const auto is_text = [](py::handle item) { return item.is_none() || py::isinstance<py::str>(item); };
  py::object owner;
  return std::all_of(items.begin(), items.end(), is_text) &&
         write_each(items, descriptor, [&](py::handle item, Bytes& out) {
           if (!py::isinstance<py::str>(item)) {
             out.append("{\"text\":null}\n"sv);
             return true;
           }
           out.append("{\"text\":\""sv);
           append_escaped(utf8_of(item, owner), out);
           out.append("\"}\n"sv);
           return true;
         });
}

}  // namespace wordlaws
