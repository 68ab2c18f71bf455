#include "corpus/corpus.h"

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

}  // namespace

bool Corpus::is_joined() const {
  return std::any_of(document_starts.begin(), document_starts.end(),
                     [&](std::uint64_t start) { return start > 0 && start < census.tokens(); });
}

Corpus corpus_of(std::string name, const std::shared_ptr<const Vocabulary>& vocabulary) {
  return {.name = std::move(name),
          .token_name = [vocabulary](TypeId id) { return std::string(vocabulary->token(id)); },
          .vocabulary = vocabulary};
}

Corpus read_corpus(const Input& input, Keep keep) {
  const auto vocabulary = std::make_shared<Vocabulary>();
  Corpus corpus = corpus_of(input.name(), vocabulary);
  Buffer<TypeId> kept;
  kept.use_small_pages();
  Input watched = input;
  watched.on_file = [&] { corpus.document_starts.push_back(corpus.census.tokens()); };
  vocabulary->read(watched, [&](std::span<const TypeId> ids) {
    if (keep == Keep::kOrder) kept.append(ids);
    corpus.census.add(ids);
  });
  if (corpus.census.tokens() == 0) throw Error(corpus.name + ": no tokens: the input is empty, or holds no words");
  if (keep == Keep::kOrder) corpus.ids = std::make_unique<IdsInMemory>(std::move(kept));
  return corpus;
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
  const std::vector<std::uint64_t>& starts = original.document_starts;
  part.document_starts = {0};
  for (auto start = std::upper_bound(starts.begin(), starts.end(), begin); start != starts.end() && *start < end;
       ++start)
    part.document_starts.push_back(*start - begin);
  return part;
}

}  // namespace wordlaws
