// A corpus: a source of token ids, with its types' names, its counts and its documents, which can be read again.
#pragma once

#include <memory>

#include "corpus/census.h"
#include "corpus/id_store.h"

namespace wordlaws {

using TokenNames = std::function<std::string(TypeId)>;

// These are the tokens [begin, end).
struct Stretch {
  std::uint64_t begin, end;

  std::uint64_t size() const { return end - begin; }
};
// Drops all of the stretches that comes after so many tokens.
void keep_first(std::vector<Stretch>& stretches, std::uint64_t tokens);

// Its ids count up from 0 in order of first use.
struct Corpus {
  std::string name{};  // It is for messages.
  Census census{};
  // These are in tokens. A document is a record, or else a file, and may be empty.
  std::vector<std::uint64_t> file_starts{}, document_starts{};
  // If documents are grouped by a field, each has the place of its value among `labels`.
  std::vector<std::uint32_t> document_labels{};
  std::vector<std::string> labels{};
  bool has_order = true;  // A frequency list has none.
  TokenNames token_name{};
  std::shared_ptr<const Vocabulary> vocabulary{};  // It is null unless the ids were read from text.
  std::unique_ptr<IdStore> ids{};                  // It is null unless there is an order, and it was kept.

  void read(const IdConsumer& consume) const { ids->read(0, census.tokens(), consume); }
  Stretch document(std::size_t number) const {
    return {document_starts[number],
            number + 1 < document_starts.size() ? document_starts[number + 1] : census.tokens()};
  }
  // Returns those that have tokens.
  std::vector<Stretch> documents() const;
  // Returns whether a file begins anywhere but at its ends.
  bool is_joined() const;
};

// The order of a large corpus goes to a temporary file, unless it is wanted in memory for speed.
enum class Keep { kCounts, kOrder, kOrderInMemory };

// It has no tokens yet, and takes its names from the vocabulary.
Corpus corpus_of(std::string name, const std::shared_ptr<const Vocabulary>& vocabulary);

// Throws if it has no tokens.
Corpus read_corpus(const Input& input, Keep keep);

// Returns the corpus of any ids that are in order of first use.
Corpus corpus_of_ids(Buffer<TypeId> ids, TokenNames names);

// Returns a corpus of some of another's tokens, in any order, which `produce` passes on. It refers to the other for its
// names.
Corpus rearranged(const Corpus& original, const std::function<void(const IdConsumer&)>& produce);
// Does the same for these stretches in turn, and keeps the borders of their files and documents.
Corpus excerpt(const Corpus& original, std::span<const Stretch> stretches);

// Returns the tokens of both in turn, in which equal tokens have one id.
Corpus joined_corpus(const Corpus& first, const Corpus& second);

// Calls task(i) for every i below `count`, where each takes memory in proportion to the corpus. Those of a large corpus
// are taken one at a time, and so have the threads to themselves.
void for_replicates(const Corpus& corpus, std::size_t count, const std::function<void(std::size_t)>& task);

}  // namespace wordlaws
