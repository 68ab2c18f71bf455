#include "corpus/count_table.h"

#include "io/encoding.h"
#include "io/filter.h"
#include "text/formats/counts.h"

namespace wordlaws {
namespace {

// A table whose last line has no break may have lost the end of its last word, and any rows after it.
class WholeLines : public Filter {
 public:
  using Filter::Filter;

 private:
  bool produce(Bytes& out) override {
    const std::string_view bytes = input().peek(1 << 16);
    if (bytes.empty() && last_ != '\n' && last_ != '\r')
      throw Error(input().name() + ": its last line has no line break, so it may be cut short; make the table again");
    if (!bytes.empty()) last_ = bytes.back();
    out.append(bytes);
    input().skip(bytes.size());
    return !bytes.empty();
  }

  char last_ = '\n';
};

OpenFile open_count_table(const std::string& path) {
  Stream stream = filtered<WholeLines>(open_text(path, "").stream);
  if (stream.peek(1) == "{") stream = table_from_json_lines(stream);
  const auto layout = find_count_layout(stream.peek(kHeadSize), /*vouches=*/true);
  // The table of an empty shard is its header alone.
  if (!layout && begins_with_columns(stream, kCountColumns) && first_lines(stream.peek(kHeadSize), 2).size() == 1)
    return {memory_stream(path, "")};
  if (!layout || !layout->is_ours())
    throw Error(stream.name() + ":1: --merge needs tables of rankfreq, with the columns rank, count and token");
  return counted_tokens(std::move(stream), /*vouches=*/true, /*checks_ranks=*/true);
}

}  // namespace

Corpus merge_count_tables(const std::vector<std::string>& paths) {
  return read_corpus({paths, open_count_table}, Keep::kCounts);
}

}  // namespace wordlaws
