#include "items.h"

#include <algorithm>

#include "core/context.h"
#include "core/parse.h"
#include "core/pipeline.h"
#include "io/output.h"
#include "records.h"

namespace wordlaws {
namespace {

namespace py = pybind11;
using Items = std::span<PyObject* const>;

void append_token(PyObject* token, Bytes& out) {
  if (!PyUnicode_Check(token) || PyUnicode_GET_LENGTH(token) == 0) throw OtherKind();
  const auto size = static_cast<std::size_t>(PyUnicode_GET_LENGTH(token));
  if (__uint128_t bytes = 0; PyUnicode_IS_COMPACT_ASCII(token) != 0 && size < sizeof bytes) {
    // Lengths vary at random, so no branch may depend on them. The token is loaded in one piece, with its final NUL and
    // the end of the object's header, which is then shifted out.
    const std::size_t header_bytes = sizeof bytes - size - 1;
    std::memcpy(&bytes, static_cast<const char*>(PyUnicode_DATA(token)) - header_bytes, sizeof bytes);
    bytes >>= 8 * header_bytes;
    std::memcpy(out.room(sizeof bytes), &bytes, sizeof bytes);
    out.extend_to(out.end() + size);
  } else {
    const std::size_t begin = out.size();
    append_utf8(token, out);
    // A long item is likely a document, and a whole slice of those would be much to copy in vain.
    if (size >= sizeof bytes && std::any_of(out.begin() + begin, out.end(), is_space)) throw OtherKind();
  }
  out.push_back('\n');
}

void make_token_lines(Items items, Bytes& lines) {
  constexpr std::size_t kPrefetchDistance = 32;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i + kPrefetchDistance < items.size()) __builtin_prefetch(items[i + kPrefetchDistance]);
    append_token(items[i], lines);
  }
  std::uint32_t spaces = 0;
  for (const char c : lines) spaces += is_space(c) ? 1 : 0;
  if (spaces != items.size()) throw OtherKind();
}

void make_record_lines(Items items, Bytes& lines) {
  for (PyObject* const item : items) append_record(item, lines);
}

// Writes the items in slices, and returns how many came before the first slice with an item of another kind.
// All threads read the objects, which cannot change, since this one keeps the interpreter's lock for a round.
template <class SizeOf>
std::size_t write_lines(const py::list& list, int descriptor, const Command::Keywords& threads, const SizeOf& size_of,
                        void (*make_lines)(Items, Bytes&)) {
  constexpr std::size_t kSliceBytes = 1 << 17, kSlicesInRound = 128;
  struct Slice {
    Items items;
    Bytes lines;
  };
  Context context;
  const Context::Scope scope(context);
  Command("wordlaws", "").take(threads);
  std::size_t written = 0;
  while (written < list.size()) {
    Items rest(PySequence_Fast_ITEMS(list.ptr()) + written, list.size() - written);
    std::size_t slices = 0;
    try {
      run_pipeline<Slice>(
          [&](Slice& slice) {
            std::size_t count = 0;
            for (std::size_t bytes = 0; count < rest.size() && bytes < kSliceBytes;) bytes += size_of(rest[count++]);
            slice.items = rest.first(count);
            rest = rest.subspan(count);
            return count > 0 && ++slices <= kSlicesInRound;
          },
          [&](Slice& slice) {
            slice.lines.clear();
            make_lines(slice.items, slice.lines);
          },
          [&](const Slice& slice) {
            write_all(descriptor, slice.lines.view(), "a temporary file");
            written += slice.items.size();
          });
    } catch (const OtherKind&) {
      break;
    }
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    const py::gil_scoped_release turn_of_other_threads;
  }
  return written;
}

}  // namespace

bool write_token_list(const py::list& items, int descriptor, const Command::Keywords& threads) {
  // Asking each token for its size would make one thread visit them all.
  const auto usual_size = [](PyObject* /*token*/) { return 6; };
  return write_lines(items, descriptor, threads, usual_size, make_token_lines) == items.size();
}

std::size_t write_record_list(const py::list& items, int descriptor, const Command::Keywords& threads) {
  return write_lines(items, descriptor, threads, record_size, make_record_lines);
}

}  // namespace wordlaws
