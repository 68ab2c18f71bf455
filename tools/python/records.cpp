#include "records.h"

#include <fmt/format.h>
#include <unicode/utf8.h>

#include <bit>
#include <cmath>

#include "io/digits.h"

namespace wordlaws {
namespace {

using namespace std::string_view_literals;

std::string_view ascii_of(PyObject* text) {
  return {static_cast<const char*>(PyUnicode_DATA(text)), static_cast<std::size_t>(PyUnicode_GET_LENGTH(text))};
}

template <class Unit>
void append_characters(PyObject* text, Bytes& out) {
  const std::span characters(static_cast<const Unit*>(PyUnicode_DATA(text)), PyUnicode_GET_LENGTH(text));
  char* const bytes = out.room(U8_MAX_LENGTH * characters.size());
  std::size_t length = 0;
  for (const Py_UCS4 c : characters) U8_APPEND_UNSAFE(bytes, length, c);
  out.extend_to(bytes + length);
}

// Returns how many of these eight bytes, from the lowest, JSON takes as they are.
int plain_bytes(std::uint64_t eight) {
  constexpr std::uint64_t kOnes = 0x0101'0101'0101'0101;
  // A byte's top bit is set if it is under `limit`. A borrow can also set those of later bytes.
  const auto under = [](std::uint64_t bytes, char limit) { return (bytes - kOnes * limit) & ~bytes & kOnes * 0x80; };
  return std::countr_zero(under(eight, ' ') | under(eight ^ kOnes * '"', 1) | under(eight ^ kOnes * '\\', 1)) / 8;
}

// json_string does the same at a small part of this speed.
void append_string(PyObject* text, Bytes& out) {
  constexpr std::size_t kLongestEscape = 6;
  thread_local Bytes utf8;
  utf8.clear();
  append_utf8(text, utf8);
  // The last eight bytes that are loaded stop at this quote.
  const char* const end = std::fill_n(utf8.room(8), 8, '"') - 8;
  char* next = out.room(kLongestEscape * utf8.size() + 2);
  *next++ = '"';
  for (const char* from = utf8.data();; ++from) {
    std::uint64_t eight = 0;
    for (;; from += 8, next += 8) {
      std::memcpy(&eight, from, 8);
      std::memcpy(next, &eight, 8);
      if (plain_bytes(eight) < 8) break;
    }
    from += plain_bytes(eight);
    next += plain_bytes(eight);
    if (from == end) break;
    if (*from == '\n' || *from >= ' ') {
      *next++ = '\\';
      *next++ = *from == '\n' ? 'n' : *from;
    } else {
      next = fmt::format_to(next, "\\u{:04x}", static_cast<int>(*from));
    }
  }
  *next++ = '"';
  out.extend_to(next);
}

void append_integer(PyObject* value, Bytes& out) {
  if (!PyLong_CheckExact(value)) throw OtherKind();
  int overflow = 0;
  const std::int64_t number = PyLong_AsLongLongAndOverflow(value, &overflow);
  if (overflow != 0) throw OtherKind();
  if (number < 0) out.push_back('-');
  const auto bits = static_cast<std::uint64_t>(number);
  out.extend_to(write_count(out.room(kLongestCount), number < 0 ? 0 - bits : bits));
}

void append_value(PyObject* value, Bytes& out) {
  if (PyUnicode_Check(value)) {
    append_string(value, out);
  } else if (value == Py_None) {
    out.append("null"sv);
  } else if (PyBool_Check(value)) {
    out.append(value == Py_True ? "true"sv : "false"sv);
  } else if (PyFloat_CheckExact(value) && std::isfinite(PyFloat_AS_DOUBLE(value))) {
    // A whole number keeps its point, as it does in Python's own JSON.
    const std::string digits = fmt::format("{}", PyFloat_AS_DOUBLE(value));
    out.append(digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits);
  } else if (PyList_CheckExact(value)) {
    out.push_back('[');
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(value); ++i) {
      if (i > 0) out.push_back(',');
      append_integer(PyList_GET_ITEM(value, i), out);
    }
    out.push_back(']');
  } else {
    append_integer(value, out);
  }
}

template <class Visit>
void for_fields(PyObject* record, const Visit& visit) {
  PyObject *name = nullptr, *value = nullptr;
  for (Py_ssize_t place = 0; PyDict_Next(record, &place, &name, &value) != 0;) visit(name, value);
}

std::size_t value_size(PyObject* value) {
  constexpr std::size_t kNumber = 8;
  if (PyUnicode_Check(value)) return kNumber + PyUnicode_GET_LENGTH(value);
  return kNumber * (PyList_CheckExact(value) ? 1 + PyList_GET_SIZE(value) : 1);
}

}  // namespace

void append_utf8(PyObject* text, Bytes& out) {
  if (PyUnicode_IS_ASCII(text)) {
    out.append(ascii_of(text));
  } else if (PyUnicode_KIND(text) == PyUnicode_1BYTE_KIND) {
    append_characters<Py_UCS1>(text, out);
  } else if (PyUnicode_KIND(text) == PyUnicode_2BYTE_KIND) {
    append_characters<Py_UCS2>(text, out);
  } else if (PyUnicode_KIND(text) == PyUnicode_4BYTE_KIND) {
    append_characters<Py_UCS4>(text, out);
  } else {
    throw OtherKind();  // Before Python 3.12, an old extension can make a str that has no characters yet.
  }
}

void append_record(PyObject* document, Bytes& out) {
  out.push_back('{');
  if (PyDict_CheckExact(document)) {
    std::string_view comma;
    for_fields(document, [&](PyObject* name, PyObject* value) {
      if (!PyUnicode_Check(name)) throw OtherKind();
      out.append(std::exchange(comma, ","));
      append_string(name, out);
      out.push_back(':');
      append_value(value, out);
    });
  } else {
    out.append("\"text\":"sv);
    append_value(document, out);
  }
  out.append("}\n"sv);
}

std::size_t record_size(PyObject* document) {
  std::size_t size = value_size(document);
  if (PyDict_CheckExact(document)) for_fields(document, [&](PyObject*, PyObject* value) { size += value_size(value); });
  return size;
}

}  // namespace wordlaws
