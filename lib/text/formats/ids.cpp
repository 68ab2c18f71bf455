// Token ids: a NumPy array, or raw little-endian integers.
#include <fmt/format.h>

#include <cstring>

#include "io/filter.h"
#include "io/marks.h"
#include "io/npy.h"
#include "text/documents.h"

namespace wordlaws {
namespace {

struct IdLayout {
  std::size_t size;  // It is an id's, in bytes.
  bool is_signed = false;
  std::optional<std::uint64_t> count{};
  std::uint64_t row = 0;  // If it is not 0, each row of so many is a document.
};

class IdReader : public Filter {
 public:
  IdReader(Stream stream, const IdLayout& layout, const CorpusOptions& options)
      : Filter(std::move(stream)), layout_(layout), options_(options) {}

 private:
  bool produce(Bytes& out) override {
    const std::string_view bytes = input().peek(1 << 16);
    const Tokenizer none;
    DocumentWriter writer(options_, none, out);
    const int unused = 64 - 8 * static_cast<int>(layout_.size);
    for (std::size_t at = 0; at + layout_.size <= bytes.size(); at += layout_.size) {
      std::uint64_t bits = 0;
      std::memcpy(&bits, bytes.data() + at, sizeof bits);  // A stream's window has slack after its end.
      const auto id = layout_.is_signed ? static_cast<std::int64_t>(bits << unused) >> unused
                                        : static_cast<std::int64_t>(bits << unused >> unused);
      if (layout_.row > 0 && !options_.separator && read_ % layout_.row == 0) is_open_ = false;
      ++read_;
      const bool separates = options_.separator == static_cast<std::uint64_t>(id);
      if (!separates && !is_open_) writer.begin("");
      if (!separates) writer.add_id(id);
      is_open_ = !separates;
    }
    input().skip(bytes.size());
    if (bytes.size() % layout_.size != 0 || (bytes.empty() && read_ < layout_.count.value_or(0)))
      throw Error(
          fmt::format("{}: it is truncated, or its ids do not have {} bytes each", input().name(), layout_.size));
    if (read_ > layout_.count.value_or(read_))
      throw Error(input().name() + ": more data follows the array; name each file apart");
    return !bytes.empty();
  }

  IdLayout layout_;
  const CorpusOptions& options_;
  std::uint64_t read_ = 0;
  bool is_open_ = false;
};

IdLayout read_npy_header(Stream& stream) {
  const std::string_view head = stream.peek(kHeadSize);
  const NpyFile file(head);
  if (file.type().find_first_of("iu") != 0)
    throw Error("the array does not hold little-endian integers, so it is not token ids; msgdump reads messages");
  const std::vector<std::size_t> shape = file.shape();
  IdLayout layout{.size = element_size(file.type()), .is_signed = file.type()[0] == 'i', .count = element_count(shape)};
  if (shape.size() > 1 && layout.count > shape.back()) layout.row = shape.back();
  if (layout.row > 1 && file.is_in_fortran_order())
    throw Error("the array is stored by columns; save numpy.ascontiguousarray of it");
  // A column of ids is one sequence.
  if (layout.row == 1) layout.row = 0;
  stream.skip(head.size() - file.data().size());
  return layout;
}

OpenFile open_ids(Opening& file, const IdLayout& layout) {
  return {filtered<IdReader>(std::move(file.text.stream), layout, file.options)};
}

Format id_format(std::string_view name, OpenFile (*open)(Opening&)) {
  return {.name = name, .may_be_binary = true, .is_tokens = true, .takes = Format::kSeparator, .open = open};
}

}  // namespace

const Format& ids_format() {
  static const Format format = [] {
    Format made = id_format("ids", [](Opening& file) {
      return open_ids(file, with_file_name(file.text.stream, [&] { return read_npy_header(file.text.stream); }));
    });
    made.recognise = [](const Head& head) {
      return head.bytes.starts_with("\x93NUMPY") ? Evidence::kSignature : Evidence::kNone;
    };
    return made;
  }();
  return format;
}

const Format& u16_format() {
  static const Format format = id_format("u16", [](Opening& file) { return open_ids(file, {.size = 2}); });
  return format;
}

const Format& u32_format() {
  static const Format format = id_format("u32", [](Opening& file) { return open_ids(file, {.size = 4}); });
  return format;
}

}  // namespace wordlaws
