#include "corpus/corpus.h"

#include "laws/controls.h"
#include "laws/measures.h"
#include "support/harness.h"

namespace wordlaws {
namespace {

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

TEST_CASE("only a large corpus needs a temporary file, whose failure names the folder") {
  const Scratch scratch;
  CHECK(scratch.json("pygen -n 1e4 | TMPDIR=missing wordlaws --summary")["tokens"].count() == 10'000);
  scratch.fails("yes a | head -n 9000000 | TMPDIR=missing wordlaws --tokens", 1, "a temporary file in missing (TMPDIR");
}

TEST_CASE("laws and controls are the same from a temporary file as from memory") {
  const Scratch scratch;
  Corpus corpus = corpus_of_files({scratch.out("hybrid-gen -n 90000"), scratch.out("simon-gen -n 70000")});
  const auto results = [&] {
    const LawOptions options{.depth = Depth::kChecks, .measures = parse_measures("all")};
    Measurement measured = measure_laws(corpus, options);
    std::string text;
    for (const char* model : {"shuffle", "shuffle-within", "shuffle-blocks:700", "pitman-yor"})
      text += measure_control(NullModel(model), corpus, measured, options, 1).json().dump();
    return text + std::move(measured.summary).json().dump();
  };
  const std::string whole = results();
  auto spilled = std::make_unique<IdStore>(5000);
  for (std::uint64_t begin = 0; begin < corpus.census.tokens(); begin += 1000)
    corpus.ids->read(begin, begin + 1000, [&](std::span<const TypeId> ids) { spilled->append(ids); });
  corpus.ids = std::move(spilled);
  CHECK(results() == whole);
}

}  // namespace wordlaws
