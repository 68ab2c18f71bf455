#include "support/harness.h"

namespace wordlaws {

TEST_CASE("a frequency list is read in any layout") {
  const std::string list =
      GENERATE(as<std::string>(), "The 1200\nthe 7\n\" 7\n42 1\n",
               "   1200 The\n      7 the\n      3 \n      7 \"\n      1 42\n", "42\t1\r\n\"\t7\r\nThe\t1200\r\nthe\t7",
               "1\tThe\t1200\n2\tthe\t7\n3\t\"\t7\n4\t42\t1\n", "1200,The\n7,the\n7,\"\"\"\"\n1,42\n",
               "Word\tFREQcount\tCDcount\tLg10WF\nThe\t1200\t9\t3.1\nthe\t7\t2\t0.9\n\"\t7\t1\t0.9\n42\t1\t1\t0."
               "3\nnone\t0\t0\t0\n",
               "My list;\n;\nFreq;Word\n1.200;The\n7;the\n7;\"\"\"\"\n1;42\n1.215;Total\n",
               "# made today\nThe 1,200\nthe 7\n\" 7\n42 1\n",
               "word,pos,count\nThe,at,1000\nthe,at,7\n\"\"\"\",x,7\nThe,x,200\n42,cd,1\n");
  INFO(list);
  const Scratch scratch;
  scratch.write("a", list);
  CHECK(scratch.out("rankfreq <a") == "rank\tcount\ttoken\n1\t1200\tThe\n2\t7\t\"\n3\t7\tthe\n4\t1\t42\n");
}

TEST_CASE("a frequency list gives what needs no order") {
  const Scratch scratch;
  scratch.out(
      "tokenize data/kjv.txt.gz >tokens && rankfreq tokens >ours && sort tokens | uniq -c >unsorted && sort -rn "
      "unsorted >sorted");
  const Json text = scratch.json("wordlaws tokens --summary"),
             list = scratch.json("wordlaws unsorted --summary --plot a.svg");
  CHECK(list["zipf_exponent"].real() == text["zipf_exponent"].real());
  CHECK(list["heaps_exponent"].is_null());
  CHECK(list["notes"]["long_range"].string() == "a frequency list has no order");
  CHECK(scratch.json("powerfit unsorted")["alpha"].real() == scratch.json("powerfit ours")["alpha"].real());
  const auto length_in = [&](const std::string& file) {
    return scratch.json("msgstats --permutations 1 " + file)["weighted_length"].real();
  };
  CHECK(length_in("sorted") == near(length_in("ours"), 1e-9));
  CHECK(length_in("unsorted --format counts") == near(length_in("ours"), 1e-9));
  scratch.fails("msgstats unsorted", 1, "--format counts");
  for (const std::string tool :
       {"heaps", "rareintervals", "fluctuation", "tokenize", "wordlaws --null shuffle", "wordlaws --first 9"})
    scratch.fails(tool + " sorted", 1, "no order");
  scratch.fails("wordlaws sorted tokens", 1, "cannot be joined to a text");
  scratch.fails("(cat sorted; echo and some prose) | rankfreq", 1, "is not a count");
  CHECK(scratch.out("printf '7 9\\n8 2\\n5 1\\n' | rankfreq --format counts | sed -n 2p") == "1\t9\t7\n");
}

TEST_CASE("only whole tables are merged") {
  const Scratch scratch;
  CHECK(scratch.out("printf 'Token,Count,Rank\\nthe,9,1\\nof,4,2\\n' | rankfreq --merge") ==
        "rank\tcount\ttoken\n1\t9\tthe\n2\t4\tof\n");
  scratch.fails("simon-gen -n 99 | rankfreq | head -c -2 | rankfreq --merge", 1, "no line break");
  for (const std::string format : {"tsv", "csv", "jsonl"})
    scratch.fails("simon-gen -n 99 | rankfreq --min-count 2 --output-format " + format + " | rankfreq --merge", 1,
                  "--min-count");
  scratch.fails("simon-gen -n 99 | rankfreq --min-count 2 | wordlaws", 1, "--min-count");
}

}  // namespace wordlaws
