// The choice of a reader, and the guards against the wrong one.
#include "support/tokens.h"

namespace wordlaws {

using namespace std::string_literals;

TEST_CASE("what only resembles a format is read as it always was") {
  const std::string bytes =
      GENERATE(as<std::string>(), "[1] A footnote.\n[2] Another.\n", "[\"Hello,\" he said.]\n",
               "Hello, world\nGoodbye, moon\nYes, no\n", "\tIndented one.\n\tIndented two.\n\tAnd three.\n",
               "1 Introduction\n2 Methods\n3 Results\n",
               "1 In the beginning was it\n1 And the earth was so\n7 And there was light\n", "and/or it is so\n",
               "<a id=\"top\"></a>\n# Title\nText, and more.\n", "It looks so:\n\n<?xml version=\"1.0\"?>\n<a>b</a>\n",
               "Text.\n```\n{\"a\": 1}\n```\n");
  INFO(bytes);
  CHECK(tokens_of_file("a", bytes) == tokens_of_file("a", bytes, "--format text"));
}

TEST_CASE("tokens that resemble a format stay tokens") {
  const std::string bytes =
      GENERATE(as<std::string>(), "C#5:1/16\nD5:1/8\nC#5:1/16\n", "C#5:1/16 D5:1/8 E5:1/4\n",
               "the/at\ndog/nn\nran/vbd\n", "<s>\nthe\n</s>\n", "<s> the <unk> </s>\n", "9 1\n5 2\n3 3\n1 4\n",
               "1,2,0\n3,4,0\n1,2,0\n", "ka,lu\nka,te\npo,lu\n", "new_york los_angeles san_jose\n");
  INFO(bytes);
  const Scratch scratch;
  scratch.write("a", bytes);
  CHECK(scratch.out("rankfreq a") == scratch.out("rankfreq a --tokens"));
}

TEST_CASE("files that have no reader are refused by name") {
  const auto [bytes, phrase] = GENERATE(table<std::string, std::string>({
      {"PAR1\x15\4\x15\0"s, "Parquet file; pipe"},
      {"ARROW1\0\0"s, "Arrow file; pipe"},
      {"\xFF\xFF\xFF\xFF\x78\0\0\0\x10\0\0\0\0\0"s, "Arrow stream"},
      {"%!PS-Adobe-2.0\n", "PostScript"},
      {">chr1\nACGTNNACGT\n", "FASTA"},
      {"\1\0\2\0\3\0\4\0"s, "a binary file"},
      {"a\0 \0b\0"s, "--encoding utf-16le"},
      {"\0a\0 \0b"s, "--encoding utf-16be"},
  }));
  const Scratch scratch;
  scratch.write("a", bytes);
  for (const std::string tool : {"tokenize", "wordlaws", "rankfreq"}) scratch.fails(tool + " a", 1, phrase);
}

TEST_CASE("a raw corpus is never taken for tokens") {
  const Scratch scratch;
  scratch.fails(R"(echo '{"text": "a b"}' | rankfreq)", 1, "format json");
  scratch.fails("echo '<html><p>a</p></html>' | heaps", 1, "format html");
  scratch.fails("echo 'a/at b/nn c/nn' | rareintervals", 1, "format tagged");
  for (const std::string tool : {"rankfreq", "wordlaws"}) {
    scratch.fails("(simon-gen -n 1e5; zcat data/kjv.txt.gz) >a; " + tool + " a", 1, "the tokens go on as prose");
    scratch.fails("(simon-gen -n 1e5; seq 9999 | sed 's/.*/他读了书，他走了。/') >a; " + tool + " a", 1,
                  "the tokens go on as prose");
  }
}

TEST_CASE("joined files give what naming them gives or else an error") {
  const Scratch scratch;
  const std::string book =
      "The Project Gutenberg eBook of A\n*** START OF THE PROJECT GUTENBERG EBOOK A "
      "***\n学\n校\n*** END OF THE PROJECT GUTENBERG EBOOK A ***\n";
  const std::vector<std::string> files{"Plain words, and more of them here.\nThey go on for a second line.\n",
                                       "{\"text\": \"a b\"}\n{\"text\": \"c\"}\n",
                                       "<!DOCTYPE html>\n<html><p>a <b>b</b></p></html>\n",
                                       "<?xml version=\"1.0\"?>\n<a><b>c</b></a>\n",
                                       "1\n00:00:01,000 --> 00:00:03,500\nA b\n\n",
                                       "@UTF8\n@Begin\n*CHI:\ta b .\n@End\n",
                                       "1\ta\ta\tX\t_\t_\t0\t_\t_\t_\n\n",
                                       "<text id=\"a\">\na\tNN\nb\tNN\n</text>\n",
                                       book};
  for (std::size_t i = 0; i < files.size(); ++i) scratch.write(std::to_string(i), files[i]);
  const std::string misread_pairs = scratch.out(fmt::format(R"(for a in $(seq 0 {0}); do for b in $(seq 0 {0}); do
      cat $a $b | tokenize >joined && ! tokenize $a $b | cmp -s - joined && echo $a $b; done; done; true)",
                                                            files.size() - 1));
  INFO(misread_pairs);
  CHECK(misread_pairs.empty());
  scratch.out("zcat data/kjv.txt.gz >long");
  CHECK(scratch.out("cat long 8 long | tokenize | cksum") == scratch.out("tokenize long 8 long | cksum"));
  // Prose may have a line that begins as JSON does, and a quotation with a colon far from it.
  scratch.out(R"(head -n 900 long | sed '9s/^/{"name",\n/; 12s/$/ "so": /; $s/$/ "so": /' | wordlaws)");
  scratch.fails("cat long 1 | wordlaws", 1, "goes on as JSON");
  for (const std::string row : {"The/at dog/nn ran/vbd ./.", "&\\tIt is a row.", "&,it is a row"})
    scratch.fails("(cat long; seq 9999 | sed 's|.*|" + row + "|') >joined; wordlaws joined", 1, "goes on as format");
}

TEST_CASE("a word's last apostrophe can be kept") {
  CHECK(tokens_of_file("a", "Ch’ab’ k'ak' 'twas 5' it's", "--keep-last-apostrophe") == "ch'ab' k'ak' twas 5 it's");
}

}  // namespace wordlaws
