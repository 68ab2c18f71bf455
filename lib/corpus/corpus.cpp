#include "corpus/corpus.h"

#include <unordered_map>

#include "core/parallel.h"
#include "core/parse.h"

namespace wordlaws {
namespace {

class IdsInMemory final : public IdSource {
 public:
  explicit IdsInMemory(Buffer<TypeId> ids) : ids_(std::move(ids)) {}

  void read(std::uint64_t begin, std::uint64_t end, const IdConsumer& consume) const override {
    consume({ids_.data() + begin, end - begin});
  }

 private:
  Buffer<TypeId> ids_;
};

class CorpusBuilder {
 public:
  CorpusBuilder(Corpus empty, Keep keep) : corpus_(std::move(empty)), keep_(keep) { kept_.use_small_pages(); }

  void begin_file() {
    corpus_.file_starts.push_back(corpus_.census.tokens());
    is_in_document_ = false;
  }

  void add(std::span<const TypeId> ids) {
    if (ids.empty()) return;
    if (count_ > 0) {
      corpus_.census.add_count(ids[0], std::exchange(count_, 0));
      corpus_.has_order = false;
      ids = ids.subspan(1);
    }
    has_sequence_ = has_sequence_ || !ids.empty();
    if (has_sequence_ && !corpus_.has_order)
      throw Error(corpus_.name + ": a frequency list cannot be joined to a text; count the text with rankfreq first");
    if (ids.empty()) return;
    if (!is_in_document_) begin_document("");
    if (keep_ == Keep::kOrder) kept_.append(ids);
    corpus_.census.add(ids);
  }

  void add(const Mark& mark) {
    if (mark.kind == Mark::kDocument) return begin_document(mark.text);
    count_ = parse_count(mark.text);
  }

  Corpus finish() && {
    if (corpus_.census.tokens() == 0) throw Error(corpus_.name + ": no tokens: the input is empty, or holds no words");
    if (keep_ == Keep::kOrder && corpus_.has_order) corpus_.ids = std::make_unique<IdsInMemory>(std::move(kept_));
    return std::move(corpus_);
  }

 private:
  void begin_document(const std::string& label) {
    is_in_document_ = true;
    corpus_.document_starts.push_back(corpus_.census.tokens());
    if (label.empty() && corpus_.labels.empty()) return;
    if (corpus_.labels.empty() && corpus_.document_starts.size() > 1) {
      corpus_.document_labels.assign(corpus_.document_starts.size() - 1, place_of(""));
    }
    corpus_.document_labels.push_back(place_of(label));
  }

  std::uint32_t place_of(const std::string& label) {
    const auto [entry, is_new] = places_.try_emplace(label, static_cast<std::uint32_t>(places_.size()));
    if (is_new) corpus_.labels.push_back(label);
    return entry->second;
  }

  Corpus corpus_;
  Keep keep_;
  Buffer<TypeId> kept_;
  std::unordered_map<std::string, std::uint32_t> places_;
  std::uint64_t count_ = 0;  // A mark has given it for the next token.
  bool is_in_document_ = false, has_sequence_ = false;
};

// Returns the starts that lie within [begin, end), counted from `begin`, which is one itself.
std::vector<std::uint64_t> starts_within(const std::vector<std::uint64_t>& starts, std::uint64_t begin,
                                         std::uint64_t end) {
  std::vector<std::uint64_t> within{0};
  for (auto start = std::upper_bound(starts.begin(), starts.end(), begin); start != starts.end() && *start < end;
       ++start)
    within.push_back(*start - begin);
  return within;
}

}  // namespace

bool Corpus::is_joined() const {
  return std::any_of(file_starts.begin(), file_starts.end(),
                     [&](std::uint64_t start) { return start > 0 && start < census.tokens(); });
}

Corpus corpus_of(std::string name, const std::shared_ptr<const Vocabulary>& vocabulary) {
  return {.name = std::move(name),
          .token_name = [vocabulary](TypeId id) { return std::string(vocabulary->token(id)); },
          .vocabulary = vocabulary};
}

Corpus read_corpus(const Input& input, Keep keep) {
  const auto vocabulary = std::make_shared<Vocabulary>();
  CorpusBuilder builder(corpus_of(input.name(), vocabulary), keep);
  Input watched = input;
  watched.on_file = [&] { builder.begin_file(); };
  vocabulary->read(
      watched, [&](std::span<const TypeId> ids) { builder.add(ids); }, [&](const Mark& mark) { builder.add(mark); });
  return std::move(builder).finish();
}

Corpus corpus_of_ids(Buffer<TypeId> ids, TokenNames names) {
  Corpus corpus{.token_name = std::move(names)};
  corpus.census.add(ids);
  corpus.ids = std::make_unique<IdsInMemory>(std::move(ids));
  return corpus;
}

Corpus rearranged(const Corpus& original, const std::function<void(const IdConsumer&)>& produce) {
  std::vector<TypeId> numbers(original.census.types());  // Each is 1 more than the new id, or 0 if it has none yet.
  std::vector<TypeId> originals;
  Buffer<TypeId> renumbered;
  renumbered.use_small_pages();
  produce([&](std::span<const TypeId> ids) {
    TypeId* out = renumbered.room(ids.size());
    for (const TypeId id : ids) {
      TypeId& number = numbers[id];
      if (number == 0) [[unlikely]] {
        originals.push_back(id);
        number = static_cast<TypeId>(originals.size());
      }
      *out++ = number - 1;
    }
    renumbered.extend_to(out);
  });
  return corpus_of_ids(std::move(renumbered), [&original, originals = std::move(originals)](TypeId id) {
    return original.token_name(originals[id]);
  });
}

Corpus excerpt(const Corpus& original, std::uint64_t begin, std::uint64_t end) {
  Corpus part = rearranged(original, [&](const IdConsumer& consume) { original.ids->read(begin, end, consume); });
  part.file_starts = starts_within(original.file_starts, begin, end);
  part.document_starts = starts_within(original.document_starts, begin, end);
  return part;
}

void for_replicates(const Corpus& corpus, std::size_t count, const std::function<void(std::size_t)>& task) {
  constexpr std::uint64_t kLarge = std::uint64_t{1} << 26;
  if (corpus.census.tokens() < kLarge) return parallel_for(count, task);
  for (std::size_t i = 0; i < count; ++i) task(i);
}

}  // namespace wordlaws
