#include "corpus/corpus.h"

#include <unordered_map>

#include "core/parallel.h"
#include "core/parse.h"

namespace wordlaws {
namespace {

class CorpusBuilder {
 public:
  CorpusBuilder(Corpus empty, Keep keep) : corpus_(std::move(empty)) {
    constexpr std::size_t kMostInMemory = std::size_t{1} << 23;
    if (keep != Keep::kCounts)
      corpus_.ids = std::make_unique<IdStore>(keep == Keep::kOrder ? kMostInMemory : IdStore::kNoLimit);
  }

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
    if (corpus_.ids) corpus_.ids->append(ids);
    corpus_.census.add(ids);
  }

  void add(const Mark& mark) {
    if (mark.kind == Mark::kDocument) return begin_document(mark.text);
    count_ = parse_count(mark.text);
  }

  Corpus finish() && {
    if (corpus_.census.tokens() == 0) throw Error(corpus_.name + ": no tokens: the input is empty, or holds no words");
    if (!corpus_.has_order) corpus_.ids.reset();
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
  std::unordered_map<std::string, std::uint32_t> places_;
  std::uint64_t count_ = 0;  // A mark has given it for the next token.
  bool is_in_document_ = false, has_sequence_ = false;
};

// Returns where, in an excerpt of these stretches, each file or document of the original begins or is entered.
std::vector<std::uint64_t> starts_within(const std::vector<std::uint64_t>& starts, std::span<const Stretch> stretches) {
  std::vector<std::uint64_t> within;
  auto previous = starts.begin();  // It is the start that follows the last token passed.
  std::uint64_t passed = 0;
  for (const Stretch& stretch : stretches) {
    auto next = std::upper_bound(starts.begin(), starts.end(), stretch.begin);
    if (within.empty() || next != previous) within.push_back(passed);
    for (; next != starts.end() && *next < stretch.end; ++next) within.push_back(passed + *next - stretch.begin);
    previous = next;
    passed += stretch.size();
  }
  return within;
}

// Numbers some of a corpus's types anew. Its table is as long as that vocabulary, so each thread keeps one and clears
// only what was used, and a short excerpt takes little time.
class Renumbering {
 public:
  explicit Renumbering(std::size_t types) : numbers_(table()) { numbers_.resize(std::max(numbers_.size(), types)); }
  Renumbering(const Renumbering&) = delete;
  ~Renumbering() {
    for (const TypeId id : originals_) numbers_[id] = 0;
  }

  void append(std::span<const TypeId> ids, Buffer<TypeId>& renumbered) {
    TypeId *out = renumbered.room(ids.size()), *const numbers = numbers_.data();
    for (const TypeId id : ids) {
      if (numbers[id] == 0) [[unlikely]] {
        originals_.push_back(id);
        numbers[id] = static_cast<TypeId>(originals_.size());
      }
      *out++ = numbers[id] - 1;
    }
    renumbered.extend_to(out);
  }
  const std::vector<TypeId>& originals() const { return originals_; }

 private:
  static std::vector<TypeId>& table() {
    thread_local std::vector<TypeId> own;
    return own;
  }

  std::vector<TypeId>& numbers_;  // Each is 1 more than the new id, or 0 if it has none yet.
  std::vector<TypeId> originals_;
};

}  // namespace

void keep_first(std::vector<Stretch>& stretches, std::uint64_t tokens) {
  for (Stretch& stretch : stretches) {
    stretch.end = stretch.begin + std::min(tokens, stretch.size());
    tokens -= stretch.size();
  }
  std::erase_if(stretches, [](const Stretch& stretch) { return stretch.size() == 0; });
}

std::vector<Stretch> Corpus::documents() const {
  std::vector<Stretch> filled;
  for (std::size_t i = 0; i < document_starts.size(); ++i) {
    if (document(i).size() > 0) filled.push_back(document(i));
  }
  return filled;
}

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
  corpus.ids = std::make_unique<IdStore>(std::move(ids));
  return corpus;
}

Corpus rearranged(const Corpus& original, const std::function<void(const IdConsumer&)>& produce) {
  Renumbering renumbering(original.census.types());
  Buffer<TypeId> renumbered;
  renumbered.use_small_pages();
  produce([&](std::span<const TypeId> ids) { renumbering.append(ids, renumbered); });
  return corpus_of_ids(std::move(renumbered), [&original, originals = renumbering.originals()](TypeId id) {
    return original.token_name(originals[id]);
  });
}

Corpus excerpt(const Corpus& original, std::span<const Stretch> stretches) {
  Corpus part = rearranged(original, [&](const IdConsumer& consume) {
    for (const Stretch& stretch : stretches) original.ids->read(stretch.begin, stretch.end, consume);
  });
  part.file_starts = starts_within(original.file_starts, stretches);
  part.document_starts = starts_within(original.document_starts, stretches);
  return part;
}

Corpus joined_corpus(const Corpus& first, const Corpus& second) {
  std::unordered_map<std::string, TypeId> known;
  std::vector<std::string> names;
  Buffer<TypeId> ids;
  for (const Corpus* part : {&first, &second}) {
    std::vector<TypeId> numbers(part->census.types());
    for (TypeId id = 0; id < numbers.size(); ++id) {
      const auto [entry, is_new] = known.try_emplace(part->token_name(id), static_cast<TypeId>(names.size()));
      if (is_new) names.push_back(entry->first);
      numbers[id] = entry->second;
    }
    part->read([&](std::span<const TypeId> piece) {
      for (const TypeId id : piece) ids.push_back(numbers[id]);
    });
  }
  return corpus_of_ids(std::move(ids), [names = std::move(names)](TypeId id) { return names[id]; });
}

void for_replicates(const Corpus& corpus, std::size_t count, const std::function<void(std::size_t)>& task) {
  constexpr std::uint64_t kLarge = std::uint64_t{1} << 26;
  if (corpus.census.tokens() < kLarge) return parallel_for(count, task);
  for (std::size_t i = 0; i < count; ++i) task(i);
}

}  // namespace wordlaws
