// JSON, CSV, TSV and token ids.
#include "corpus/corpus.h"
#include "support/tokens.h"
#include "text/corpus_files.h"

namespace wordlaws {

using namespace std::string_literals;

TEST_CASE("a record gives its text alone") {
  const auto [bytes, options, tokens] = GENERATE(table<std::string, std::string, std::string>({
      {R"({"id": 1, "text": "\u0414\u0430.\nIt\u2019s"})"
       "\n"
       R"({"text": "b", "id": 2})",
       "", "да it's b"},
      {R"({"url": "http://a.b/c", "review": "It is good"})"
       "\r\n"
       R"({"review": "No"})",
       "", "it is good no"},
      {R"({"text": "a \ud83d b", "x": NaN, "id": 123456789012345678901234})"
       "\n{}\n",
       "", "a b"},
      {R"({"turns": [{"role": "user", "content": "Is it so"}, {"content": "It is so"}]})", "", "is it so it is so"},
      {R"({"t": {"en": "a b c", "de": "d e f"}})", "--text-field t.de", "d e f"},
      {R"({"input_ids": [7, 50256], "attention_mask": [1, 1]})"
       "\n"
       R"({"input_ids": [9]})",
       "", "7 50256 9"},
      {"[1, 2]\n[3]\n", "", "1 2 3"},
      {R"(["A b", "c"])", "", "a b c"},
      {"[\n {\"n\": 1, \"Body\": \"a\"},\n {\"Body\": \"b ] \\\" }\"}\n]\n[{\"Body\": \"c\"}]", "", "a b c"},
      {"{\n \"text\": \"a\",\n \"tags\": [\"x y z\"]\n}\n{\n \"text\": \"b\"\n}", "", "a b"},
      {R"({"label": ["pos", "neg"], "ours": ["a b c"], "n": 2, "theirs": ["d e f"]})", "", "a b c d e f"},
      {R"({"ours": ["a b c"], "theirs": ["d e f"]})", "--text-field theirs", "d e f"},
      {"id,text\n1,\"A, \"\"b\"\"\nc\"\n2,\nid,text\n3,d\n", "", "a b c d"},
      {"sep=;\r\nMy corpus;\r\n;\r\nID;Text\r\n1;a, b\r\n2;c\r\n", "", "a b c"},
      {"label,review\npos,it is good\nneg,it is bad\n", "", "it is good it is bad"},
      {"1\teng\t\"It is one.\n2\teng\tIt is two.\n3\teng\tIt \"is\" three.\"\n", "", "it is one it is two it is three"},
      {"\"text\"\t\"n\"\n\"1\"\t\"a b c\"\t5\n\"2\"\t\"d\"\t6\n\"3\"\t\"e\"\t6\n", "", "a b c d e"},
      {"n,ids\n1,\"[5,6]\"\n2,\"[7]\"\n", "", "5 6 7"},
  }));
  INFO(bytes);
  CHECK(tokens_of_file("a", bytes, options) == tokens);
}

TEST_CASE("records that are unclear or broken are named") {
  const auto [bytes, phrase] = GENERATE(table<std::string, std::string>({
      {R"({"q": "Is it so", "a": "It is so"})", "--text-field: the fields are 'q', 'a'"},
      {R"({"title": ["a b c"], "text": ["d e f"]})", "--text-field: title, text"},
      {"name,age,town\nAnn,3,Rome\nBob,4,Oslo\nCid,5,Bern\n", "no field is plainly the text"},
      {"{\"text\": \"a\"}\n{\"text\": \"b\"}{\"text\": \"c\"}\n", "a:2: "},
      {"{\"text\": \"a\"}\n{\"text\": \"b\"}\n{\"text\": \"c", "a:3: "},
      {"[\n{\"text\": \"a\"},\n{\"text\": b}]", "a:3: "},
      {R"([{"text": "a"}, {"text": "b"})", "truncated"},
      {"{\"text\": \"a\"}\n{\"text\": \"\xE9\"}\n", "a:2: bytes that are not valid UTF-8"},
      {"id,text\n1,a\n2,b\ntext,id\nc,3\n", "a:4: this is another header"},
      {"{\"text\": \"a\"}\n{\"text\": " + std::string(5000, '[') + std::string(5000, ']') + "}\n", "nested"},
  }));
  const Scratch scratch;
  scratch.write("a", bytes);
  scratch.fails("wordlaws a", 1, phrase);
}

TEST_CASE("records without text are counted and those of another layout refused") {
  const Scratch scratch;
  scratch.out(R"((seq 300 | sed 's/.*/{"text": "a b"}/'; echo '{"text": null}'; echo '{"id": 1}') >a)");
  CHECK_THAT(scratch.run("tokenize a").err, Catch::Contains("a: 2 records have no text"));
  scratch.fails(R"((cat a; echo '{"content": "c"}') | wordlaws)", 1, ":303: this record has 'content' and not 'text'");
}

TEST_CASE("records of any size give what their texts do") {
  const Scratch scratch;
  scratch.out(
      R"(zcat data/kjv.txt.gz | tr -d '"\\' >text && (head -n 9000 text; tail -n +9001 text | tr '\n' ' '; echo) >lines &&
      sed 's/.*/{"text": "&"}/' lines >jsonl && (echo '['; sed '$!s/$/,/' jsonl; echo ']') >json &&
      (echo n,text; sed 's/.*/1,"&"/' lines) >csv)");
  for (const std::string options : {"", " --drop-repeats 8 --unit ngram:2"}) {
    const std::string plain = scratch.out("wordlaws text" + options + " | cut -f 1-8");
    for (const std::string file : {"jsonl", "json", "csv"})
      CHECK(scratch.out("wordlaws <" + file + options + " | cut -f 1-8") == plain);
  }
}

TEST_CASE("each record is a document with its field") {
  const Scratch scratch;
  const auto [bytes, field] = GENERATE(table<std::string, std::string>({
      {"{\"text\": \"a b\", \"by\": \"x y\"}\n{\"text\": \"c\", \"by\": 2}\n{\"text\": \"a b\", \"by\": \"x y\"}\n",
       "by"},
      {R"({"x y": ["a b c"], "2": ["d e f"]} {"x y": ["g h i"]})", "key"},
      {"by,text\nx y,a b\n2,c\nx y,a b\n", "by"},
  }));
  scratch.write("a", bytes);
  CorpusOptions options;
  options.input.paths = {scratch.path("a")};
  options.marks_documents = true;
  options.group_field = field;
  options.repeat_length = GENERATE(0, 50);
  const Corpus corpus = read_corpus(CorpusFiles(options).input(), Keep::kOrder);
  CHECK(corpus.document_starts ==
        (field == "key" ? std::vector<std::uint64_t>{0, 3, 6} : std::vector<std::uint64_t>{0, 2, 3}));
  CHECK(corpus.labels == std::vector<std::string>{"x y", "2"});
  CHECK(corpus.document_labels == std::vector<std::uint32_t>{0, 1, 0});
}

TEST_CASE("token ids are read as they stand") {
  const auto npy = [](const std::string& type, const std::string& shape, const std::string& data) {
    const std::string header = "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + shape + "), }\n";
    return "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + data;
  };
  const std::string ids = "\xFF\xFE\1\0\0\0\1\0"s;
  CHECK(tokens_of_file("a", ids, "--format u16") == "65279 1 0 1");
  CHECK(tokens_of_file("a", ids, "--format u16 --separator 0") == "65279 1 1");
  CHECK(tokens_of_file("a", ids, "--format u32") == "130815 65536");
  CHECK(tokens_of_file("a", npy("<i2", "2, 2", ids)) == "-257 1 0 1");
  const Scratch scratch;
  scratch.write("a.npy", npy("<u2", "4,", ids));
  CHECK(scratch.out("rankfreq a.npy | sed -n 2p") == "1\t2\t1\n");
  scratch.fails("head -c -2 a.npy | heaps", 1, "truncated");
  scratch.fails("tail -c 6 a.npy | heaps", 1, "--format u16");
  scratch.fails("tail -c 6 a.npy | heaps --format u32", 1, "4 bytes each");
  scratch.write("reals.npy", npy("<f4", "2,", ids));
  scratch.fails("wordlaws reals.npy", 1, "not token ids");
}

}  // namespace wordlaws
