#include <filesystem>

#include "report/plot/draw.h"
#include "report/plot/layout.h"
#include "support/harness.h"

namespace wordlaws {

TEST_CASE("labels stay text") {
  const Scratch scratch;
  const std::string touch = "touch " + scratch.path("ran");
  const std::string label =
      GENERATE_COPY("`" + touch + "`", "'; system('" + touch + "'); '", "a\n!" + touch, "\\\n", "caf\xE9");
  Panel panel{label, {label}, {label}};
  panel.series.emplace_back(Series::kPoints, "a_b^c{d}@e&f<script>").add(1, 2);
  panel.series.emplace_back(Series::kLine, label).add(1, 2);
  panel.series[0].names = {label};
  panel.y.categories = {label, "100%s"};
  const std::string svg = render({{panel}, label}, Medium::kSvg);
  CHECK_FALSE(std::filesystem::exists(scratch.path("ran")));
  CHECK_THAT(svg, Catch::Contains("a_b^c{d}@e&amp;f&lt;script") && Catch::Contains("100%s"));
}

TEST_CASE("long names lose the words that they all begin with") {
  const std::string svg = Scratch().out(
      "for seed in 11 12; do simon-gen -n 20000 --seed $seed >a-rather-long-name-for-part-$seed; done; "
      "wordlaws --each a-* --plot a.svg >/dev/null && cat a.svg");
  CHECK_THAT(svg, Catch::Contains(">…11<") && Catch::Contains(">…12<"));
}

TEST_CASE("every analyser draws every kind of figure") {
  const Scratch scratch;
  scratch.out("simon-gen -n 2e4 >tokens && rareintervals tokens >numbers");
  for (const std::string command :
       {"rankfreq tokens", "heaps tokens", "rareintervals tokens", "acf numbers", "wordlaws tokens"}) {
    CHECK(scratch.out(command + " --plot f.svg") == scratch.out(command));
    CHECK_THAT(scratch.read("f.svg"), Catch::Contains("</svg>"));
    CHECK_THAT(scratch.out(command + " --plot -"), Catch::Contains("+---") && !Catch::Contains("\t"));
  }
  scratch.out("wordlaws tokens --plot '`date` $x.PNG' && wordlaws tokens --plot f.pdf");
  CHECK(scratch.read("`date` $x.PNG").starts_with("\x89PNG"));
  CHECK(scratch.read("f.pdf").starts_with("%PDF"));
}

TEST_CASE("figures show the exponents and what is not positive and what is missing") {
  const Scratch scratch;
  const Json summary = scratch.json("pygen -n 1e5 | wordlaws --summary --plot f.svg");
  CHECK_THAT(scratch.read("f.svg"), Catch::Contains(fmt::format("ζ = {:.3f}", summary["heaps_exponent"].real())) &&
                                        Catch::Contains("C(s) ≤ 0"));
  scratch.out("echo word | wordlaws --plot f.svg");
  CHECK_THAT(scratch.read("f.svg"), Catch::Contains("no autocorrelation"));
}

TEST_CASE("the ticks of a logarithmic axis stand at powers of ten wherever it starts") {
  const Scratch scratch;
  const std::string chunk = GENERATE("30", "2000");
  const std::string ticks = scratch.out("simon-gen -n 1e6 | fluctuation --method ebeling --fit " + chunk +
                                        ":400000 --plot - | grep -B 1 -E '^ +window *$' | sed -n 1p");
  CHECK_THAT(ticks, Catch::Matches("( +10+)+ *\n") && Catch::Contains(" 100000"));
}

TEST_CASE("a logarithmic axis has two labels at least") {
  Draws draws(1);
  for (int trial = 0; trial < 2000; ++trial) {
    Extent extent(/*logarithmic=*/true);
    const double low = std::exp(30 * draws.uniform() - 15);
    extent.include({low, low * std::exp(std::pow(5 * draws.uniform(), 2))});
    extent.pad(0, 0);
    const std::vector<Tick> ticks = extent.logarithmic_ticks();
    REQUIRE(std::count_if(ticks.begin(), ticks.end(), [](const Tick& tick) { return tick.label != Tick::kMinor; }) >=
            2);
  }
}

TEST_CASE("a figure takes a title and a size, and its script draws it") {
  const Scratch scratch;
  const std::string command = "simon-gen -n 2e4 | heaps --title 'A title' --size 5x2.5 --plot ";
  scratch.out(command + "f.svg && " + command + "f.gp && gnuplot f.gp >f.pdf");
  CHECK_THAT(scratch.read("f.svg"), Catch::Contains("A title") && Catch::Contains("0 0 500 250"));
  CHECK(scratch.read("f.pdf").starts_with("%PDF"));
  scratch.fails("heaps --size 5x2", 2, "without --plot");
}

TEST_CASE("a figure that cannot be drawn is an error before the work") {
  const Scratch scratch;
  scratch.fails("heaps missing --plot f.jpg", 2, ".svg, .png, .pdf or .gp");
  scratch.fails("heaps missing --plot no/f.png", 1, "no/f.png");
  scratch.fails("PATH=" BIN_DIR " heaps missing --plot f.png", 1, "gnuplot");
}

}  // namespace wordlaws
