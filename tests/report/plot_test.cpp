#include <filesystem>

#include "report/plot/draw.h"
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
  const std::string svg = render({{panel}, label}, Medium::kSvg);
  CHECK_FALSE(std::filesystem::exists(scratch.path("ran")));
  CHECK_THAT(svg, Catch::Contains("a_b^c{d}@e&amp;f&lt;script>"));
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
  const std::string chunk = GENERATE("30", "2000", "70000");
  const std::string ticks = scratch.out("simon-gen -n 1e6 | fluctuation --method ebeling --fit " + chunk +
                                        ":400000 --plot - | grep -B 1 -E '^ +window *$' | sed -n 1p");
  CHECK_THAT(ticks, Catch::Matches("( +10+)+ *\n") && Catch::Contains(" 100000"));
}

TEST_CASE("a figure that cannot be drawn is an error before the work") {
  const Scratch scratch;
  scratch.fails("heaps missing --plot f.jpg", 2, ".svg, .png or .pdf");
  scratch.fails("heaps missing --plot no/f.png", 1, "no/f.png");
  scratch.fails("PATH=" BIN_DIR " heaps missing --plot f.png", 1, "gnuplot");
}

}  // namespace wordlaws
