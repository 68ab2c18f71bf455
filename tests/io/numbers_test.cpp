#include "io/numbers.h"

#include "support/harness.h"

namespace wordlaws {

TEST_CASE("numbers are read as people save them") {
  const auto [text, column] = GENERATE(table<std::string, std::string>({
      {"1\n-2.5\n3000\n", ""},
      {"\xEF\xBB\xBFword length\r\n+1\r\n\r\n −2.5\u00A0\r\n\"3E+3\"", ""},
      {"x\r1\r\xEF\xBB\xBFx\r-25e-1\r3000.\r", ""},
      {"id,Size\n\"a,b\",1\nc,-2.5\n,\nid,Size\nd,\"3e3\"\n", "size"},
      {"a\t1\nb\t-2.5\nc\t3000\n", "2"},
      {",0\n0,1\n1,-2.5\n2,3000\n", "2"},
      {"n;x\n1;1\n2;-2.5\n3;3000\n", "2"},
  }));
  const Scratch scratch;
  scratch.write("n", text);
  const NumberSeries series = read_numbers({{scratch.path("n")}, column});
  CHECK(std::vector<double>(series.values.begin(), series.values.end()) == std::vector<double>{1, -2.5, 3000});
}

TEST_CASE("a number that is missing or ambiguous is named") {
  const Scratch scratch;
  scratch.fails(R"(printf 'a;b\n1;2,5\n' | acf --column b)", 1, ":2: '2,5' has a comma");
  scratch.fails(R"(printf 'a,b\n1,\n' | acf --column b)", 1, ":2: '' is a missing");
  scratch.fails(R"(printf 'a,b\n1,2,5\n' | acf --column b)", 1, ":2: 3 fields");
  scratch.fails(R"(printf 'a,b\n1,2\n' | acf --column c)", 1, "no column is 'c'");
  scratch.fails(R"(printf 'NA\n1\n2\n' | acf)", 1, ":1: 'NA' is a missing");
  scratch.fails("seq 9 | acf | acf", 1, "--column");
}

TEST_CASE("tokens in NFD or after a joined file's mark are the same types") {
  CHECK(Scratch().out("printf 'é e\u0301 \uFEFFé \uFEFF' | rankfreq") == "rank\tcount\ttoken\n1\t3\té\n");
}

}  // namespace wordlaws
