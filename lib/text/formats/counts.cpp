#include "text/formats/counts.h"

#include "io/count_list.h"
#include "io/line_filter.h"
#include "io/marks.h"
#include "text/formats/format.h"

namespace wordlaws {
namespace {

class CountedTokens : public Filter {
 public:
  CountedTokens(Stream stream, bool vouches, bool checks_ranks)
      : Filter(std::move(stream)), list_(input(), vouches), checks_ranks_(checks_ranks) {
    if (list_.layout().is_cut())
      throw Error(input().name() + ":1: --min-count has cut the rare words from this table; make it again without");
  }

 private:
  bool produce(Bytes& out) override {
    while (out.size() < 1 << 16) {
      if (!list_.next()) return false;
      // Tables may be joined, and JSON Lines have no header between them.
      rank_ = list_.rank() == 1 ? 1 : rank_ + 1;
      if (checks_ranks_ && (list_.rank() != rank_ || list_.word() == "\uFEFF"))
        throw list_.fault("a row is missing or cut short");
      append_mark(out, Mark::kCount, std::to_string(list_.count()));
      append_token(out, list_.word());
    }
    return true;
  }

  CountReader list_;
  bool checks_ranks_;
  std::uint64_t rank_ = 0;
};

Evidence recognise_counts(const Head& head) {
  return find_count_layout(head.bytes, /*vouches=*/false) ? Evidence::kShape : Evidence::kNone;
}

OpenFile open_counts(Opening& file) {
  const CorpusOptions& options = file.options;
  if (!options.input.takes_counts || options.first > 0 || options.ngram > 1 || options.repeat_length > 0) {
    throw Error(file.text.stream.name() +
                ": this is a frequency list, which has no order of tokens, and that is needed here; give the text "
                "itself, or give the list to rankfreq, powerfit, msgstats or wordlaws");
  }
  return counted_tokens(std::move(file.text.stream), options.input.format != nullptr, /*checks_ranks=*/false);
}

}  // namespace

OpenFile counted_tokens(Stream list, bool vouches, bool checks_ranks) {
  return {filtered<CountedTokens>(std::move(list), vouches, checks_ranks)};
}

const Format& counts_format() {
  static const Format format{.name = "counts", .recognise = recognise_counts, .is_tokens = true, .open = open_counts};
  return format;
}

}  // namespace wordlaws
