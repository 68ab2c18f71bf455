// Python's objects as UTF-8 and as JSON. Nothing here changes an object or its count of references, so any thread may
// call it while another keeps the interpreter's lock. A surrogate is written as it is, for the library to refuse.
#pragma once

#include <pybind11/pybind11.h>

#include "core/buffer.h"

namespace wordlaws {

// It is thrown at an object that is not of a kind that can be written.
struct OtherKind {};

// Appends the characters of a str.
void append_utf8(PyObject* text, Bytes& out);

// Appends a line of JSON Lines. A dict gives its fields, and anything else is the field `text`. A value is None, a
// bool, an int of 64 bits, a finite float, a str, or a list of ints.
void append_record(PyObject* document, Bytes& out);

// Returns roughly how many bytes the record will have.
std::size_t record_size(PyObject* document);

}  // namespace wordlaws
