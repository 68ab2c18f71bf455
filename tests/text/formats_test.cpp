#include <bit>
#include <set>

#include "core/parallel.h"
#include "support/harness.h"
#include "support/tokens.h"
#include "text/corpus_files.h"

namespace wordlaws {
namespace {

using namespace std::string_literals;

const std::string kChat =
    "@UTF8\n@Begin\n@Comment:\tnot spoken\n\tnor this\n"
    "*CHI:\t+< <I want> [//] &-um &+fr I need (.) (be)cause wug@n xxx 0is [: is] no:: Café +... \x15"
    "10_20\x15\n%mor:\tv|need\n\tmore\n"
    "*MOT:\tyes [/] yes , &=laughs ice+cream [% a <note]\n\twww yyy dear. (1.5)\n*CHI:\t0 .\n@End\n";

std::string conllu_row(const char* id, const char* form, const char* lemma, const char* part) {
  return fmt::format("{}\t{}\t{}\t{}\t_\t_\t1\t_\t_\t_\n", id, form, lemma, part);
}
const std::string kConllu =
    "# text = Don't go\n" + conllu_row("1-2", "Don't", "_", "_") + conllu_row("1", "Do", "do", "AUX") +
    conllu_row("2", "n't", "not", "PART") + conllu_row("2.1", "went", "go", "VERB") +
    conllu_row("3", "São Paulo", "São Paulo", "PROPN") + conllu_row("4", "!", "!", "PUNCT") + "\n";

const std::string kLisp =
    "(defun Café (|a b| &rest x) ; no\n  \"doc \\\" (string\n more\" #| a #| b |# c |#\n  #+sbcl `(,@x #\\( #\\; "
    "#\\Space #'car #:g 1.5 . #xF))\n";
const std::string kCpp =
    "#include <a> // no \"\nint café = 0x1E+2 * 1'000 - 1e-3; /* a\n b */ p->q >>= L\"s\\\"//\" + '\"' + R\"x(\n)\" "
    ")x\" ;\n";
const std::string kPython =
    "def f(café):  # it's\n    '''a\n    ' b'''\n    return café // 2 ** rb\"#\" if x[::2] else .5\n";
const std::string kAozora =
    "題\n" + std::string(40, '-') + "\n【テキスト中に現れる記号について】\n凡例\n" + std::string(40, '-') +
    "\n［＃２字下げ］｜学校《がっこう》が※［＃「注［＃入れ子］」、U+5B66］校。\n底本：本\nボランティアの皆さんです。\n";

std::string midi_track(const std::string& events) {
  return "MTrk\0\0\0"s + static_cast<char>(events.size() + 4) + events + "\0\xFF\x2F\0"s;
}
// 24 ticks a quarter. The first part has a C4 of 25 ticks, ended by velocity 0 under running status, and an A4 of 36.
// The second has a drum, and a C#3 of 8 ticks from tick 10.
const std::string kMidi = "MThd\0\0\0\6\0\1\0\2\0\x18"s +
                          midi_track("\0\xFF\x51\0\0\x90\x3C\x40\x19\x3C\0\0\x45\x40\x24\x80\x45\0"s) +
                          midi_track("\0\x99\x24\x40\x06\x24\0\0\xC1\5\x04\x91\x31\x40\x08\x31\0"s);

// There is a small file for each format.
const std::vector<std::pair<std::string, std::string>> kTextFiles{
    {"a.cha", kChat},
    {"a.conllu", kConllu},
    {"a.lisp", kLisp},
    {"a.cpp", kCpp},
    {"a.py", kPython},
    {"a.txt", kAozora},
    {"a.jsonl", R"({"id": 1, "text": "café \u00e9"})"
                "\n"
                R"({"text": ["a", "b"]})"
                "\n"},
    {"a.json", R"({"a": ["one two café", "four"],)"
               "\n"
               R"("b": ["x y z"]})"
               "\n"},
    {"a.csv", "id,text\n1,\"café, \"\"au\"\"\nlait\"\n2,b\n"},
    {"a.html", "<!DOCTYPE html><title>t</title>\n<p class='a'>caf&eacute; <!-- c --><b>é</b>\n"},
    {"a.xml", "<?xml version='1.0'?>\n<!DOCTYPE a [<!ENTITY e 'é'>]><a><w>&e;</w><![CDATA[x]]></a>\n"},
    {"a.srt", "1\n00:00:01,000 --> 00:00:02,000\n<i>Café</i> {\\an8}&amp;\n\n"},
    {"a.vrt", "<text id=\"a\">\nCafé\tNN\n&amp;\tCC\n</text>\n"}};

}  // namespace

TEST_CASE("a transcript gives the words spoken") {
  CHECK(tokens_of_file("t", kChat) == "i want i need because wug no café yes yes ice+cream dear");
  CHECK(tokens_of_file("t", kChat, "--speaker CHI --drop-retraced --keep-case") == "I need because wug no Café");
  const Scratch scratch;
  scratch.write("t", kChat);
  CHECK_THAT(scratch.run("tokenize t").err, Catch::Contains("CHI 66.7%, MOT 33.3%; choose with --speaker"));
  scratch.fails("wordlaws t --speaker FAT", 1, "the speakers are CHI");
}

TEST_CASE("a treebank gives words or surface tokens") {
  CHECK(tokens_of_file("t", kConllu) == "do n't são▁paulo");
  CHECK(tokens_of_file("t", kConllu, "--surface --keep-punctuation") == "don't são▁paulo !");
  CHECK(tokens_of_file("t", kConllu, "--field lemma") == "do not são▁paulo");
  CHECK(tokens_of_file("t", kConllu, "--field upos") == "AUX PART PROPN");
}

TEST_CASE("code is lexed without its comments and strings") {
  CHECK(tokens_of_file("a.lisp", kLisp) == "defun café a▁b &rest x sbcl x car g 1.5 #xf");
  CHECK(tokens_of_file("a.scm", "(a #;(no (not) this) b #;no c)") == "a b c");
  CHECK(tokens_of_file("a.js", "x = i++ / 2; y = </b>; z") == "x = i ++ / 2 y = < / b > z");
  CHECK(tokens_of_file("a.js", "x=(/[ y=(/[\nz = /a/") == "x = / y = / z =");
  CHECK(tokens_of_file("a.c", R"c(R"a" a_long_enough_name R"a(no)a" y)c") == "a_long_enough_name y");
  CHECK(tokens_of_file("a.c", "p = \"\"\"a\" + 10u; // a \\\nno\nq", "--drop-numbers") == "p = + q");
  CHECK(tokens_of_file("a.el", "(eq ?\\( ?\" a|b)") == "eq a|b");
  CHECK(tokens_of_file("a.cpp", kCpp) == "# include < a > int café = 0x1E + 2 * 1'000 - 1e-3 p -> q >>= + +");
  CHECK(tokens_of_file("a.py", kPython) == "def f café : return café // 2 ** if x : : 2 else .5");
  CHECK(tokens_of_file("a", kPython, "--format code --drop-numbers") == "def f café : return café // ** if x : : else");
  CHECK(tokens_of_file("a.rs", "fn f<'a>(x: &'a T) { 0..n; r#\"\"\"#; 'x' }") == "fn f < a > x : & a T 0 .. n");
  CHECK(tokens_of_file("a.js", "x = /['/]/g; y = a / b + `c\nd`;", "--keep-punctuation") == "x = ; y = a / b + ;");
}

TEST_CASE("a MIDI file gives its notes") {
  CHECK(tokens_of_file("m", kMidi) == "C4:1/4 A4:3/8 C#3:1/12");
  CHECK(tokens_of_file("m", kMidi, "--time-order --drums --pitch-only") == "C2 C4 C#3 A4");
  CHECK(tokens_of_file("m", kMidi + kMidi, "--pitch-only") == "C4 A4 C#3 C4 A4 C#3");
}

TEST_CASE("a MIDI file may be wrapped or followed by other chunks and may end all notes at once") {
  const std::string size{static_cast<char>(kMidi.size()), 0, 0, 0},
      riff_size{static_cast<char>(kMidi.size() + 12), 0, 0, 0};
  CHECK(tokens_of_file("m", "RIFF" + riff_size + "RMIDdata" + size + kMidi) == tokens_of_file("m", kMidi));
  CHECK(tokens_of_file("m", kMidi + "XFIH\0\0\0\2ab"s + kMidi) == tokens_of_file("m", kMidi + kMidi));
  const std::string track = "\0\x90\x3C\x40\x60\xB0\x7B\0\x60\x90\x3C\x40\x30\x80\x3C\0"s;
  CHECK(tokens_of_file("m", "MThd\0\0\0\6\0\0\0\1\0\x60MTrk\0\0\0\x10"s + track) == "C4:1/4 C4:1/8");
}

TEST_CASE("a transcript's older codes and marks of conversation analysis are no letters") {
  const auto words_of = [](const std::string& tier, const std::string& options = "") {
    return tokens_of_file("a", "@Begin\n*CHI:\t" + tier + " .\n@End\n", options);
  };
  CHECK(words_of("⌈2 yeah ⌉2 ye⌊2s ΫyawnΫ lauἩgh ‹0il va› “&-um hi” col·le ma³") ==
        "yeah yes yawn laugh va hi col·le ma³");
  CHECK(words_of("<oh no> [x 2] xx mine [x 2] yy") == "oh no oh no mine mine");
  CHECK(words_of("no [x 3] mine", "--drop-retraced") == "no mine");
}

TEST_CASE("a treebank may name its columns and must have its words") {
  const std::string plus = "# global.columns = FORM MY:TAG UPOS\nDogs\tx\tNOUN\n \tx\tSPACE\n#\tx\tSYM\n.\tx\tPUNCT\n";
  CHECK(tokens_of_file("a", plus) == "dogs #");
  const Scratch scratch;
  scratch.write("plus", plus);
  scratch.fails("tokenize plus --field lemma", 1, "no column LEMMA");
  std::string removed;
  for (int i = 0; i < 10; ++i) removed += conllu_row("1", "_", "_", "NOUN") + "\n";
  scratch.write("removed", removed);
  scratch.fails("tokenize removed", 1, "text was removed");
}

TEST_CASE("an extension alone does not make prose into code") {
  CHECK(tokens_of_file("train.cs", "Pršelo celý den; a \"tak\" (jsme) zůstali.\n") ==
        "pršelo celý den a tak jsme zůstali");
  CHECK(tokens_of_file("train.el", "(Χειροκροτήματα)\nΤι είναι; Ναι\n") == "χειροκροτήματα τι είναι ναι");
  CHECK(tokens_of_file("a.cs", "class A { // no\n}\n") == "class A");
  CHECK(tokens_of_file("a.el", "(setq a 1) ; no\n") == "setq a 1");
}

TEST_CASE("an Aozora text gives only the work") {
  CHECK(tokens_of_file("a", kAozora) == "題 学校 が 学校");
  const std::string bare = "学校《がっこう》。\n底本：本\n入力：某\n", rule = std::string(40, '-') + "\n";
  CHECK(tokens_of_file("a", rule + "題\n" + rule + bare) == "題 学校");
  const std::string thanks = "※「学《がく》」は底本のまま。\nこのファイルは、ボランティアの皆さんです。";
  CHECK(tokens_of_file("a", bare + thanks + bare) == "学校 学校");
  CHECK(tokens_of_file("a", "※［＃「木＋世」、第3水準1-85-56］ ※［＃「てへん＋丑」、第4水準2-12-93］") == "枻 扭");
  CHECK(tokens_of_file("a", "他读了《红楼梦》。\n底本：中华书局\n正文").ends_with("正文"));
  const Scratch scratch;
  scratch.write("joined", bare + bare);
  scratch.fails("wordlaws joined", 1, "name the files apart");
  scratch.write("a", kAozora);
  CHECK(scratch.out("iconv -f utf8 -t cp932 a | tokenize") == scratch.out("tokenize a"));
}

TEST_CASE("MeCab gives morphemes") {
  const Outcome outcome = Scratch().run("echo 先生と呼んでいた。 | tokenize --mecab");
  if (outcome.err.contains("install")) return skip("MeCab is not installed");
  CHECK(outcome.out == one_a_line("先生 と 呼ん で い た"));
}

TEST_CASE("wrapped Chinese gives the same words as unwrapped") {
  std::string whole, wrapped;
  for (int i = 0; i < 4000; ++i) whole += i % 7 == 0 ? "我们学习中国历史。" : "今天图书馆非常安静，";
  for (std::size_t at = 0; at < whole.size(); at += 93) wrapped += whole.substr(at, 93) + "\r\n";
  CHECK((tokens_of_file("w", wrapped) == tokens_of_file("w", whole)));
  CHECK((tokens_of_file("w", wrapped, "--format text") != tokens_of_file("w", whole)));
  CHECK(tokens_of_file("w", std::string(70'000, '\n') + "图书 \n馆\n\n中\n\n国", "--format gutenberg") ==
        tokens_of_file("w", "图书馆 中 国"));
}

TEST_CASE("units and options change the tokens as the manual says") {
  CHECK(tokens_of_file("t", "L’Été ΣΑΣ 日本", "--keep-case") == "L'Été ΣΑΣ 日本");
  CHECK(tokens_of_file("t", "ISPARTA İzmir", "--locale tr") == "ısparta izmir");
  CHECK(tokens_of_file("t", "L’homme d'aujourd'hui", "--split-apostrophes") == "l' homme d' aujourd' hui");
  CHECK(tokens_of_file("t", "1,000 3rd 4.5 ४२ e2e", "--drop-numbers") == "3rd e2e");
  CHECK(tokens_of_file("t", "Oui, $5… 😀", "--keep-punctuation") == "oui , $ 5 … 😀");
  CHECK(tokens_of_file("t", "It's g\u0308, 한국", "--unit char") == "i t s g\u0308 한 국");
  CHECK(tokens_of_file("t", "a b c d", "--unit ngram:3") == "a▁b▁c b▁c▁d");
  CHECK(tokens_of_file("t", "a b c d x a b y a b c d z", "--drop-repeats 3") == "a b c d x a b y z");
  CHECK(tokens_of_file("t", "a b", "--unit ngram:2 --first 2 t") == "a▁b b▁a");
  CHECK(Scratch().out("seq 100000 | tokenize --unit ngram:2 | sed -n '$p;$='") == "99999▁100000\n99999\n");
  for (const char* option : {"--speaker CHI", "--drums", "--surface", "--include '*'"})
    Scratch().fails("echo a b | tokenize "s + option, 2, "has no effect");
}

TEST_CASE("dropping repeats equals a plain search for every earlier run") {
  const std::size_t length = GENERATE(2, 9, 40, 2048);
  // Thue and Morse's sequence defeats a rolling hash modulo 2^64.
  std::string letters, text;
  for (unsigned i = 0; i < 4096; ++i) letters += static_cast<char>('a' + std::popcount(i) % 2);
  Draws draws(length);
  while (letters.size() < 6000)
    letters += letters.substr(draws.below(letters.size()), draws.below(60)) + static_cast<char>('a' + draws.below(26));
  std::set<std::string_view> seen;
  std::string expected;
  for (std::size_t i = 0, kept_from = 0; i < letters.size(); ++i) {
    if (i + length <= letters.size() && !seen.insert(std::string_view(letters).substr(i, length)).second)
      kept_from = i + length;
    text += {letters[i], ' '};
    if (i >= kept_from) expected += {letters[i], '\n'};
  }
  const Scratch scratch;
  scratch.write("t", text);
  CHECK(scratch.out(fmt::format("tokenize t --drop-repeats {}", length)) == expected);
}

TEST_CASE("a directory is read in sorted order and mixed formats need a choice") {
  const Scratch scratch;
  scratch.out(
      "mkdir -p d/b d/.git && echo three >d/c.txt && echo two >d/b/z.txt && echo one >d/a.txt && echo no >d/.git/x");
  CHECK(scratch.out("tokenize d") == one_a_line("one two three"));
  scratch.write("d/e.LISP", "(four)");
  scratch.fails("tokenize d", 1, "--include");
  CHECK(scratch.out("tokenize d --include '*.lisp' --include 'b/*'") == one_a_line("two four"));
}

TEST_CASE("every format gives the same tokens however it was saved") {
  const auto [name, bytes] = GENERATE(from_range(kTextFiles));
  const Scratch scratch;
  scratch.write(name, bytes);
  const std::string expected = scratch.out("tokenize " + name);
  for (const char* save : {"sed 's/$/\\r/'", "tr '\\n' '\\r'", "iconv -t utf16 -f utf8", "head -c -1", "sed G", "zstd",
                           "sed 's/é/e\u0301/; s/ã/a\u0303/g; s/が/か\u3099/'"}) {
    INFO(name << " after " << save);
    CHECK(scratch.out(fmt::format("n={0}; {1} <$n >\"B${{n^^}}\" && tokenize \"B${{n^^}}\"", name, save)) == expected);
  }
  // XML has one root, so joined files are refused.
  if (name == "a.xml") return;
  CHECK(scratch.out(fmt::format(
            "for i in 1 2; do printf '\\xEF\\xBB\\xBF'; cat {0}; done | gzip >b{0}.gz && tokenize b{0}.gz", name)) ==
        expected + expected);
}

TEST_CASE("a truncated or binary file is refused with its place or kind") {
  const auto [name, bytes, phrase] = GENERATE(table<std::string, std::string, std::string>({
      {"a.cha", kChat.substr(0, kChat.size() - 5), "a.cha:10: the transcript ends without @End"},
      {"a.cha", "*CHI:\thello [: there\n", "a.cha:1: a [code]"},
      {"a.conllu", kConllu.substr(0, 60), "a.conllu:3: "},
      {"a.lisp", "\n(defun f (x)\n", "a.lisp:2: a parenthesis"},
      {"a.lisp", "(a))", "a.lisp:1: a parenthesis closes nothing"},
      {"a.c", "int a;\n/* open\n", "a.c:2: a string or comment"},
      {"a.py", "x = 'a\n", "a.py:1: a string"},
      {"a.mid", kMidi.substr(0, 30), "a.mid: byte 22: the MIDI file is truncated"},
      {"a.txt", "［＃注］学校《がっ", "a.txt:1: ruby"},
      {"a.txt", "%PDF-1.4\nwords", "PDF"},
      {"a.txt", "PK\3\4word/", "Word"},
      {"a.txt", "{\\rtf1 words}", "RTF"},
  }));
  const Scratch scratch;
  scratch.write(name, bytes);
  scratch.fails("wordlaws " + name, 1, phrase);
}

TEST_CASE("a damaged file gives valid tokens or an error that names it") {
  auto files = kTextFiles;
  files.emplace_back("a.mid", kMidi);
  const auto [name, whole] = GENERATE_COPY(from_range(files));
  const Scratch scratch;
  set_thread_count(1);
  CorpusOptions options;
  options.input.paths = {scratch.path(name)};
  for (const std::string& bytes : damaged_copies(whole, 300)) {
    scratch.write(name, bytes);
    std::string tokens, fault = scratch.path(name);
    try {
      CorpusFiles corpus(options);
      read_blocks<int>(
          corpus.input(), [](std::string_view, int&) {}, [&](std::string_view block, int&) { tokens += block; });
    } catch (const Error& error) {
      fault = error.what();
    }
    REQUIRE(fault.starts_with(scratch.path(name)));
    REQUIRE(valid_utf8_prefix(tokens) == tokens.size());
  }
}

TEST_CASE("real corpora give their published counts") {
  if (!has_shared()) return;
  const Scratch scratch;
  const auto count = [&](const std::string& arguments, const char* key = "tokens") {
    return scratch.json("cd \"$SHARED/data\" && tokenize " + arguments + " | rankfreq --summary")[key].count();
  };
  CHECK(count("midi/bach*") == 4361);
  CHECK(count("midi/bach* --pitch-only", "types") == 48);
  CHECK(count("midi/overture*") == 2324);
  CHECK(count("midi/overture* --drums") == 3867);
  CHECK(count("midi/chopin*") == 724);
  CHECK(count("conllu") == 5350 - 613);
  CHECK(count("conllu --keep-punctuation --surface") == 5239);
  CHECK(count("chat") == count("chat --speaker CHI,MOT") + count("chat --speaker PS002,PS006,KB0PSUN,XXA,XXB"));
  CHECK(scratch.run("tokenize \"$SHARED\"/data/chat | grep -cE '^(xxx|yyy|0)$|[][()@&<>.,?!_]'").out == "0\n");
  CHECK(scratch.run("tokenize \"$SHARED\"/data/books/kokoro* | grep -cE 'ルビ|字下げ|底本|青空文庫|むぎわら'").out ==
        "0\n");
}

}  // namespace wordlaws
