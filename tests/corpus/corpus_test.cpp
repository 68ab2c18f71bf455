#include "corpus/corpus.h"

#include "laws/controls.h"
#include "support/harness.h"

namespace wordlaws {
namespace {

// It gives another source's ids in small pieces of uneven size, as a source that reads a file does.
class InPieces final : public IdSource {
 public:
  explicit InPieces(std::unique_ptr<IdSource> whole) : whole_(std::move(whole)) {}

  void read(std::uint64_t begin, std::uint64_t end, const IdConsumer& consume) const override {
    for (std::uint64_t size = 1; begin < end; begin += size) {
      size = 1 + begin % 977;
      whole_->read(begin, std::min(end, begin + size), consume);
    }
  }

 private:
  std::unique_ptr<IdSource> whole_;
};

Corpus corpus_of_files(const std::vector<std::string>& texts) {
  Input input = input_of("");
  input.paths.clear();
  for (std::size_t i = 0; i < texts.size(); ++i) input.paths.push_back(std::to_string(i));
  input.open = [&](const std::string& index) { return OpenFile{stream_of(texts[std::stoul(index)])}; };
  return read_corpus(input, Keep::kOrder);
}

std::string text_of(const Corpus& corpus) {
  std::string text;
  corpus.read([&](std::span<const TypeId> ids) {
    for (const TypeId id : ids) text += corpus.token_name(id);
  });
  return text;
}

}  // namespace

TEST_CASE("a corpus knows its documents and can be read again") {
  const Corpus corpus = corpus_of_files({"a\nb\na\n", "c\nb\n", "d\n"});
  CHECK(corpus.file_starts == std::vector<std::uint64_t>{0, 3, 5});
  CHECK(text_of(corpus) == "abacbd");
  CHECK(text_of(corpus) == "abacbd");

  const Corpus part = excerpt(corpus, std::array{Stretch{2, 5}});
  CHECK(text_of(part) == "acb");
  CHECK(part.file_starts == std::vector<std::uint64_t>{0, 1});
  CHECK_FALSE(excerpt(corpus, std::array{Stretch{3, 5}}).is_joined());
}

TEST_CASE("laws and controls do not depend on the pieces in which ids come") {
  const Scratch scratch;
  Corpus corpus = corpus_of_files({scratch.out("hybrid-gen -n 30000"), scratch.out("simon-gen -n 20000")});
  const auto results = [&] {
    const LawOptions options{.depth = Depth::kChecks};
    Measurement measured = measure_laws(corpus, options);
    std::string text;
    for (const char* model : {"shuffle", "shuffle-within", "shuffle-blocks:700", "pitman-yor"})
      text += measure_control(NullModel(model), corpus, measured, options, 3).json().dump();
    return text + std::move(measured.summary).json().dump();
  };
  const std::string whole = results();
  corpus.ids = std::make_unique<InPieces>(std::move(corpus.ids));
  CHECK(results() == whole);
}

}  // namespace wordlaws
