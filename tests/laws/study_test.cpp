#include "laws/stability.h"
#include "processes/estimation.h"
#include "support/harness.h"
#include "support/series.h"

namespace wordlaws {

TEST_CASE("maximum likelihood recovers a process's parameters") {
  const ProcessOptions truth = GENERATE(
      ProcessOptions{ProcessKind::kSimon, 0.2}, ProcessOptions{ProcessKind::kPitmanYor, 0, 0.6, 200},
      ProcessOptions{ProcessKind::kHybrid, 0, 0.6, 200}, ProcessOptions{ProcessKind::kPitmanYor, 0, 0.2, 1000});
  Buffer<TypeId> words;
  words.resize(300'000);
  Process(truth).generate(words);
  const ProcessOptions fitted = estimate_process(truth.kind, corpus_of_ids(std::move(words), nullptr));
  // About four standard errors.
  if (truth.kind == ProcessKind::kSimon) CHECK(fitted.alpha == near(truth.alpha, 0.003));
  if (truth.kind != ProcessKind::kSimon) CHECK(fitted.a == near(truth.a, 0.025));
  if (truth.kind != ProcessKind::kSimon) CHECK(fitted.b == near(truth.b, 0.35 * truth.b));
}

TEST_CASE("the interval for gamma covers the true value about 95 times in 100") {
  const std::vector<double> times{1, 5, 25, 125};
  std::vector<Point> exact;
  for (int lag = 1; lag <= 100; ++lag) {
    exact.push_back({static_cast<double>(lag), 0});
    for (const double time : times) exact.back().y += std::exp(-lag / time);
  }
  const double gamma = -fit_power_law(exact).value.value().slope;
  int covered = 0;
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    const std::vector<double> series = noisy_series(30'000, times, seed);
    const auto interval = decay_interval(series, measure_correlation(series, {100, {}}).value.value()).value;
    covered += interval && interval->low <= gamma && gamma <= interval->high ? 1 : 0;
  }
  CHECK(covered >= 88);  // of 100 true 95% intervals, fewer cover once in 700 trials
}

TEST_CASE("drift and joined files are not taken for memory") {
  const Scratch scratch;
  const Json simon = scratch.json("simon-gen | wordlaws --summary");
  CHECK(simon["acf_1"].real() > 0.2);
  CHECK(simon["acf_1_second_half"].real() < 0.05);
  CHECK(simon["gamma_over_seeds"].array()[0].real() <= simon["gamma"].real());
  CHECK(simon["gamma_over_seeds"].array()[1].real() >= simon["gamma"].real());
  // Each file is exchangeable, and they differ in their share of rare words.
  scratch.out(
      "for s in {10..69}; do pygen -n 8000 -a 0.$((s % 4 * 2 + 1)) -b 5 --seed $s | sed \"s/$/x$s/\" >f$s; done");
  CHECK(scratch.json("cat f* | wordlaws --summary")["nonpositive_lags"].count() == 0);
  const Json joined = scratch.json("wordlaws f* --summary");
  CHECK(joined["long_range"].is_null());
  CHECK(joined["acf_1_shuffled_within"].real() == near(joined["acf_1"].real(), 0.04));
  CHECK_THAT(joined["notes"]["long_range"].string(), Catch::Contains("joining"));
  CHECK(scratch.out("wordlaws f* | cut -f 10,13") == "long_range\tcause\nNA\tjoining\n");
}

TEST_CASE("a text is placed among its controls", "[threads]") {
  const Scratch scratch;
  const std::string command =
      "wordlaws data/kjv.txt.gz --first 1e5 --null shuffle,shuffle-within,shuffle-blocks:2e4,simon,pitman-yor,hybrid "
      "--replicates 20 --summary ";
  const Json summary = scratch.json(command + "--plot f.svg --threads 1"), &controls = summary["controls"];
  CHECK(scratch.json(command + "--threads 5").dump() == summary.dump());
  for (const char* name : {"shuffle", "shuffle-within", "pitman-yor"}) {
    CHECK(controls[name]["acf_1"]["below"].real() == 1);
    CHECK(controls[name]["acf_1"]["median"].real() == near(0, 0.015));
  }
  CHECK(controls["shuffle"]["types"]["low"].real() == summary["types"].real());
  CHECK(controls["shuffle-blocks:2e4"]["acf_1"]["median"].real() == near(summary["acf_1"].real(), 0.005));
  CHECK(controls["simon"]["parameters"]["alpha"].real() == near((summary["types"].real() - 1) / 99'999, 1e-9));
  CHECK(controls["simon"]["heaps_exponent"]["below"].real() == 0);
  CHECK_THAT(scratch.read("f.svg"), Catch::Contains("pitman-yor"));
}

TEST_CASE("many texts get a row each and a bad one loses only its own") {
  const Scratch scratch;
  scratch.out("mkdir d && simon-gen -n 3e4 >d/b && hybrid-gen -n 9e3 >d/a && printf 'caf\\xE9 au lait\\n' >d/latin");
  const Outcome outcome = scratch.run("wordlaws --each d/b d/latin d/a --first 1e4 --plot f.svg");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.err, Catch::Contains("d/latin:1: bytes"));
  scratch.write("rows", outcome.out);
  CHECK(scratch.out("cut -f 1-14,16 rows") ==
        scratch.out("wordlaws d/b --first 1e4; wordlaws d/a --first 1e4 | tail -n 1"));
  CHECK(lines_of(outcome.out).at(2).ends_with("\ttrue\ttokens\td/a"));
  CHECK_THAT(scratch.read("f.svg"), Catch::Contains(">a<"));
  CHECK(scratch.out("ls d/? | wordlaws --each --files-from - --scatter --plot f.svg | cut -f 1") ==
        "tokens\n9000\n30000\n");

  CHECK(scratch.run("mkdir e empty; cp d/a e; gzip <d/a | head -c 12 >e/cut; wordlaws --each e empty d/b | cut -f 1")
            .out == "tokens\n9000\n30000\n");

  scratch.write("d/list.csv", "Path;Group;Encoding;age\r\na;one;;2\r\nlatin;two;latin1;=3\r\nb;one;;4\r\n");
  CHECK(scratch.out("wordlaws --manifest d/list.csv | cut -f 1,14-") ==
        "tokens\tage\tgroup\tformat\tfile\n39000\t2; 4\tone\ttokens\td/a, d/b\n3\t=3\ttwo\ttext\td/latin\n");
  CHECK(scratch.out("wordlaws --chunks 12000 d/b | sed -n 3p | cut -f 1-10") ==
        scratch.out("sed -n 12001,24000p d/b | wordlaws | sed -n 2p | cut -f 1-10"));
  CHECK(scratch.out("wordlaws --chunks 12000 d/b | cut -f 1,14,15") ==
        "tokens\tshort\tchunk\n12000\tfalse\t1\n12000\tfalse\t2\n6000\ttrue\t3\n");
}

TEST_CASE("the page keeps text as text and its command remakes it") {
  const Scratch scratch;
  scratch.write("<script>`date` it's", "<script>\n<script>\n=1\n`date`\n");
  scratch.out("wordlaws '<script>'* --report page.html && mv page.html first.html");
  const std::string page = scratch.read("first.html");
  CHECK_THAT(page, !Catch::Contains("<script") && Catch::Contains("<bdi>&lt;script&gt;</bdi>") &&
                       Catch::Contains("src=\"data:image/svg+xml,"));
  scratch.out(R"sh(eval "$(sed -n 's/&lt;/</g; s/&gt;/>/g; s|^<pre>\(.*\)</pre>|\1|p' first.html)")sh");
  CHECK((scratch.read("page.html") == page));
}

}  // namespace wordlaws
