#include "io/numbers.h"

#include "support/harness.h"

namespace wordlaws {

TEST_CASE("numbers are read as people save them") {
  const auto [text, column] = GENERATE(table<std::string, std::string>({
      {"1\n-2.5\n3000\n", ""},
      {"\xEF\xBB\xBFword length\r\n+1\r\n −2.5\u00A0\r\n\"3E+3\"", ""},
      {"x\r1\r\xEF\xBB\xBFx\r-25e-1\r3000.\r", ""},
      {"id,Size\n\"a,b\",1\nc,-2.5\n,\nid,Size\nd,\"3e3\"\n", "size"},
      {"a\t1\nb\t-2.5\nc\t3000\n", "2"},
      {",0\n0,1\n1,-2.5\n2,3000\n", "2"},
      {"\n1\n-2.5\n3000\n\n\n", ""},
      {"sep=;\nRun one; of two\n\n# x\nn;X\n1;1\n2;-2.5\n3;3000\n", "x"},
      {"x\nday,x\na,1\nb,-2.5\nc,3000\n,\nTotal,2998.5\n", "x"},
      {"w\tx\n\"\t1\n\"a\t-2.5\n\"\t3000\n", "x"},
      {"w,x\n\",1\na,-2.5\n\",3000\n", "x"},
      {"x\tw\n1\t\"a\nb\"\n-2.5\t\"c\td\"\n3000\t\"e\"\n", "x"},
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
  scratch.fails(R"(printf '1\n2\n\n3\n' | acf)", 1, ":3: a blank");
  scratch.fails(R"(printf 'b\n2\n\n3\n4\n' | acf --column b)", 1, ":3: a blank");
  scratch.fails("(seq 23696; echo; seq 9) | acf", 1, ":23697: a blank");
  scratch.fails(R"(printf '1.500\n750\n20\n' | acf)", 1, "'1.500' may have a point between thousands");
  scratch.fails(R"(printf 'x\n5\n1 500\n' | acf --column x)", 1, ":3: '1 500' has thousands separators");
  scratch.fails(R"(printf 'x\n#DIV/0!\n5\n' | powerfit)", 1, ":2: '#DIV/0!' is a missing");
  scratch.fails(R"(printf 'a,b\nx,1\ny,2\nz,4\nTotal,9\n' | acf --column b)", 1, ":5: the last row is called 'Total'");
  scratch.fails(R"(printf 'a,b\n"x y,1\nz,2\n"w,3\n' | acf --column b)", 1, ":2: a quotation mark opens a field");
  scratch.fails("seq 9 | acf | acf", 1, "--column");
}

TEST_CASE("tokens in NFD or after a joined file's mark are the same types") {
  CHECK(Scratch().out("printf 'é e\u0301 \uFEFFé \uFEFF' | rankfreq") == "rank\tcount\ttoken\n1\t3\té\n");
}

}  // namespace wordlaws
