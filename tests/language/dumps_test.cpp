#include "runs/run_dumps.h"
#include "support/harness.h"

namespace wordlaws {
namespace {

using namespace std::string_literals;

std::string messages_in(const std::string& bytes) {
  Stream stream = stream_of(bytes);
  const Language language = settle_dumps(read_raw_dump(stream), "memory", {}).back().language;
  std::string text;
  for (const Utterance& said : language.utterances) text += language.text_of(said.message) + " ";
  return text + (language.eos ? "eos" : "none");
}

std::string npy_of(const std::string& type, const std::string& shape, const std::string& data,
                   const char* fortran = "False") {
  const std::string header =
      fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}\n", type, fortran, shape);
  return "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + data;
}

// np.array([[7, 0], [0]], dtype=object) in protocol 4, shortened to what is read.
const std::string kRagged =
    npy_of("|O", "2,", "\x80\x04\x8c\x05numpy\x8c\x07ndarray\x93\x94)R(K\x01NNN](](K\x07K\0e]K\0aetb."s);
const std::string kChannelLog =
    "Epoch: 0\ninput: 0 -> message: 3,3 -> output: 1\ninput: 1 -> message: 3,3 -> output: 1\n"
    "Epoch: 9\ninput: 0 -> message: 0,4 -> output: 0\ninput: 1 -> message: 2,0 -> output: 1\n";
const std::string kBasicGames =
    "{}\nINPUTS\n[[1.0, 0.0], [0.0, 1.0]]\nLABELS\n[0, 1]\nMESSAGES\n[[1, 0, 2], [2, 2, 0]]\nOUTPUTS\n[[0.5, -1], [3, "
    "2]]\n";

}  // namespace

TEST_CASE("dumps are read as other tools and spreadsheets save them") {
  CHECK(messages_in("Run one, by me\n\n# today\nMeaning\tMessage\n0 0\t1 3\nMeaning\tMessage\n0 1\t1 4\n") ==
        "1,3 1,4 none");
  CHECK(messages_in(R"({"meaning":[0],"message":["1","0","0"]})") == "1,0 eos");
  CHECK(messages_in("meaning,message\nbox,ka\u00A0lu\nstar,ka te\n") == "ka,lu ka,te none");
  CHECK(messages_in("rank\tcount\ttoken\n1\t9\te\u0301t\n") == "é,t none");
  CHECK(messages_in("[1, 4], [\"a\", \"b\"]\n[[2], [\"a\", \"c\"]]\n") == "1,4 2 none");
  CHECK(messages_in("1.0,2.0 -> 1.0,2.0; 1.0,1.0 -> 1,5,0,3 -> 0 (label=0)\n") == "1,5,0 eos");
  CHECK(messages_in(npy_of("<f2", "2, 2", "\0\x47\0\0\0\x40\0\0"s)) == "7,0 2,0 eos");
  CHECK(messages_in(npy_of("|u1", "1, 2, 3", "\7\0\0\2\3\0"s)) == "7,0 2,3,0 eos");
  CHECK(messages_in(npy_of(
            "|O", "1,", "\x80\x04\x8c\x05numpy\x8c\x07ndarray\x93\x94)R(K\x01NNN](](G\x40\x1c\0\0\0\0\0\0K\0eetb."s)) ==
        "7,0 eos");
  CHECK(messages_in("meaning\tmessage\na\t[14]\nb\t[15]\n") == "14 15 none");
  for (const char* joined : {"meaning\tmessage\na\t14\nb\t15\n", "meaning\tmessage\na\t1\nb\t015\n", "kalu\nkate\n"})
    CHECK_THROWS_WITH(messages_in(joined), Catch::Contains("one symbol, or several"));
}

TEST_CASE("each format has its own rule for the symbol 0") {
  CHECK(messages_in(kChannelLog) == "0 2,0 eos");
  CHECK(messages_in(kBasicGames) == "1,0 2,2,0 eos");
  CHECK(messages_in(kRagged) == "7,0 0 eos");
  CHECK(messages_in(npy_of("|i1", "2, 3", "\1\0\xff\2\3\0"s)) == "1,0 2,3,0 eos");
  CHECK(messages_in(npy_of("|u1", "2, 2", "\1\2\3\0"s, "True")) == "1,3 2,0 eos");
  CHECK(messages_in("1 0 2\r\n\r\n0 0 1") == "1,0,2 0,0,1 none");
  CHECK(messages_in("[1, 0, 2]\n[10]\n") == "1,0,2 10 none");
  CHECK(messages_in("ka lo\nlo\n") == "ka,lo lo none");
  CHECK(messages_in("0 1\t2 0 0\n1 1\t3 3 3\n") == "2,0 3,3,3 eos");
  CHECK(messages_in("cat,2 0 1\ndog,3 3 3\n") == "2,0,1 3,3,3 none");
  CHECK(messages_in("message,meaning\n\"[2, 0]\",\"[0, 1]\"\n") == "2,0 eos");
  CHECK(messages_in(
            "message,n\n\"[10\n 0]\",1\n\"tensor([2, 0], device='cpu')\",1\n\"[np.int64(3), np.int64(0)]\",1\n") ==
        "10,0 2,0 3,0 eos");
  CHECK(messages_in("# messages\n1.0e+00 2\n") == "1,2 none");
  CHECK(messages_in(npy_of("|u1", "2, 2, 1", "\1\0\2\3"s)) == "1,0 2,3 eos");
  CHECK(messages_in(npy_of("|u1", "2, 3", "\1\0\0\0\0\1"s)) == "0 2 none");
  for (const char* headed : {"0,1,2\n3,1,0\n", "input,sent message\n1,2 0\n"})
    CHECK_THROWS_WITH(messages_in(headed), Catch::Contains("header"));
  for (const std::string& unclear :
       {"1 2 0\n3 0 0\n"s, "[1,0,2,0]\n[1,1,1,0]\n"s, "a\t1 0 2 0\nb\t1 0\n"s, npy_of("|u1", "1, 3", "\1\0\2"s)}) {
    CHECK_THROWS_WITH(messages_in(unclear), Catch::Contains("--eos 0 or --eos none"));
  }
}

TEST_CASE("a table that msgdump prints reads back the same in every format") {
  const Scratch scratch;
  scratch.write("dump",
                GENERATE(as<std::string>(), kChannelLog, kBasicGames, "1 0 2\n0 0 1\n"s, "a\tka lo\nb\tlo lo\n"s));
  for (const std::string format : {"tsv", "csv", "jsonl"}) {
    CHECK(scratch.out("msgdump dump --table --output-format " + format + " | msgdump --table") ==
          scratch.out("msgdump dump --table"));
  }
}

TEST_CASE("meanings and guesses are compared as values") {
  const Scratch scratch;
  CHECK(scratch.json(R"(printf 'meaning,message,guess\n[0. 1.],1,0.0 1\n[1. 1.],2,0 1\n' | msgstats)")["accuracy"]
            .real() == 0.5);
  CHECK(scratch.out(R"(printf '0 0 1 1 0 0\t4\n0 1 0 0 0 1\t5\n' | msgdump --table | cut -f 1)") ==
        "meaning\n2,0\n1,2\n");
}

TEST_CASE("the dumps of a log are never pooled") {
  const Scratch scratch;
  scratch.write("log", kChannelLog);
  CHECK(scratch.out("msgdump log --dump 1") == "3,3\n3,3\n");
  CHECK(scratch.out("msgdump log --eos none --unit symbol") == "0\n4\n2\n0\n");
  CHECK(scratch.out("msgstats log --each | cut -f 1,5,6") ==
        "messages\taccuracy\tweighted_accuracy\n2\t0.5\t0.333333333333\n2\t1\t1\n");
  scratch.fails("msgdump log --dump 3", 1, "past its last");
  scratch.fails("head -n 5 log | msgdump", 1, "stops after 1 of 2");
  const auto sample = lines_of(scratch.out("msgdump log --sample 30000"));
  CHECK(static_cast<double>(std::count(sample.begin(), sample.end(), "0")) ==
        near(20'000, 300));  // 3.7 standard errors
}

TEST_CASE("a pickle is never run and its sizes are never trusted") {
  CHECK_THROWS_WITH(messages_in(npy_of("|O", "1,", "cos\nsystem\n(X\4\0\0\0datetR."s)),
                    Catch::Contains("'os.system' is not a name that we read"));
  CHECK_THROWS_WITH(messages_in(npy_of("|O", "1,", "B\xff\xff\xff\xff")), Catch::Contains("truncated"));
  CHECK_THROWS_WITH(messages_in(npy_of("<i8", "2000000000, 2000000", "12345678")),
                    Catch::Contains("larger than its data"));
}

TEST_CASE("a damaged dump is read or refused and nothing else") {
  const std::string whole =
      GENERATE(as<std::string>(), kRagged, kChannelLog, kBasicGames, npy_of("<i2", "2, 1, 2", "\1\0\2\0\3\0\0\0"s),
               "meaning,message,weight\n\"1,2\",3 0,1\n"s);
  for (const std::string& bytes : damaged_copies(whole, 1500)) {
    std::string outcome;
    try {
      outcome = messages_in(bytes);
    } catch (const Error& error) {
      outcome = error.what();
    }
    REQUIRE((outcome.starts_with("memory:") || outcome.ends_with(" eos") || outcome.ends_with(" none")));
  }
}

TEST_CASE("real dumps give their published figures") {
  if (!has_shared()) return;
  const Scratch scratch;
  const auto check = [&](const std::string& arguments, const std::vector<std::pair<const char*, double>>& expected) {
    const Json scores = scratch.json("cd \"$SHARED/data/emergent\" && msgstats --permutations 9 " + arguments);
    for (const auto& [key, value] : expected) {
      INFO(arguments << " " << key);
      CHECK(scores[key].real() == near(value, 1e-6));
    }
  };
  const auto check_channel = [&](const std::string& arguments, const std::array<double, 5>& row) {
    check(arguments, {{"distinct", row[0]},
                      {"mean_length", row[1]},
                      {"weighted_length", row[2]},
                      {"accuracy", row[3]},
                      {"weighted_accuracy", row[4]}});
  };
  check_channel("channel_test.txt", {99, 3.72, 2.658059, 0.98, 0.995613});
  check_channel("channel_train.txt", {99, 3.18, 2.715887, 0.25, 0.435659});
  check_channel("channel_train.txt --dump 1", {10, 30, 30, 0.01, 0.192776});
  check_channel("channel_train.txt --dump 2", {97, 6.11, 4.172652, 0.38, 0.608416});
  check_channel("channel_padded.txt", {17, 4.5, 4.875120, 0.6, 0.840209});
  for (const std::string file : {"lazimpa_padded.npy", "lazimpa_ragged.npy"}) {
    check_channel(file + " --accuracy lazimpa_ragged_accuracy.npy", {100, 3.25, 2.375736, 0.18, 0.573983});
  }
  check("lazimpa_no_eos.npy", {{"distinct", 85}, {"weighted_length", 30}});
  check("grammar_V13L5s0_full.txt",
        {{"messages", 40504}, {"distinct", 2022}, {"alphabet", 13}, {"message_entropy", 9.895941}});
  check("grammar_V6L10s0_eval.txt --eos 0", {{"distinct", 325}, {"mean_length", 6.147117}});
  check("xferbench_sample.jsonl", {{"distinct", 6}, {"mean_length", 15.090909}, {"alphabet", 15}});
  for (const std::string file : {"basic_games_rf.txt", "interaction_rf.pt"}) {
    check(file, {{"distinct", 10},
                 {"mean_length", 5.16},
                 {"accuracy", 0.24},
                 {"attribute_accuracy", 0.62},
                 {"topsim", 0.339824}});
    check(file + " --eos none", {{"distinct", 11}, {"topsim", 0.349777}});
  }
  for (const char* file : {"basic_games_gs.txt", "interaction_gs.pt"})
    check(file, {{"distinct", 9}, {"mean_length", 3.12}, {"accuracy", 0.36}, {"attribute_accuracy", 0.6}});
  check("attval_language.tsv",
        {{"topsim", 0.3892010229}, {"posdis", 0.0886560825}, {"bosdis", 0.2773170426}, {"message_entropy", 4.643856}});
  check("attval_language.tsv --distance hamming", {{"topsim", 0.3590280861}});
}

}  // namespace wordlaws
