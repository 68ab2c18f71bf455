#include "processes/process.h"

#include <map>
#include <numeric>

#include "support/harness.h"

namespace wordlaws {
namespace {

using Words = std::vector<std::uint32_t>;

// The probability of every sequence of `length`, straight from the definitions.
void list_sequences(const ProcessOptions& p, std::size_t length, const Words& prefix, double probability,
                    std::map<Words, double>& all) {
  if (probability == 0) return;
  if (prefix.size() == length) {
    all[prefix] = probability;
    return;
  }
  const std::uint32_t types = 1 + *std::max_element(prefix.begin(), prefix.end());
  const auto t = static_cast<double>(prefix.size());
  const double fresh = p.kind == ProcessKind::kSimon ? p.alpha : (p.a * types + p.b) / (t + p.b);
  for (std::uint32_t word = 0; word <= types; ++word) {
    const auto uses = static_cast<double>(std::count(prefix.begin(), prefix.end(), word));
    const double old = p.kind == ProcessKind::kPitmanYor ? (uses - p.a) / (t + p.b) : (1 - fresh) * uses / t;
    Words longer = prefix;
    longer.push_back(word);
    list_sequences(p, length, longer, probability * (word == types ? fresh : old), all);
  }
}

Words generated(const ProcessOptions& options, std::size_t length) {
  Words words(length);
  Process(options).generate(words);
  return words;
}

double median_of(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

}  // namespace

TEST_CASE("short sequences have their exact probabilities") {
  ProcessOptions options =
      GENERATE(ProcessOptions{ProcessKind::kSimon, 0.3}, ProcessOptions{ProcessKind::kPitmanYor},
               ProcessOptions{ProcessKind::kPitmanYor, 0, 0.5, -0.2}, ProcessOptions{ProcessKind::kPitmanYor, 0, 0, 2},
               ProcessOptions{ProcessKind::kHybrid}, ProcessOptions{ProcessKind::kHybrid, 0, 0.5, -0.2});
  constexpr int kRuns = 30'000;
  std::map<Words, double> exact, seen;
  list_sequences(options, 5, {0}, 1, exact);
  REQUIRE(exact.size() == 52);
  for (options.seed = 1; options.seed <= kRuns; ++options.seed) ++seen[generated(options, 5)];
  double chi_square = 0;
  for (const auto& [words, probability] : exact)
    chi_square += std::pow(seen[words] - kRuns * probability, 2) / (kRuns * probability);
  CHECK(seen.size() == exact.size());
  CHECK(chi_square < 87.97);  // the 99.9% point for 51 degrees of freedom
}

TEST_CASE("a process does not depend on how it is asked for") {
  const ProcessOptions options{GENERATE(ProcessKind::kSimon, ProcessKind::kPitmanYor, ProcessKind::kHybrid)};
  Words pieces(5000);
  Process process(options);
  for (std::size_t at = 0, size = 1; at < pieces.size(); at += size++)
    process.generate({&pieces[at], std::min(size, pieces.size() - at)});
  CHECK(pieces == generated(options, pieces.size()));
}

TEST_CASE("Simon's process at its limits") {
  CHECK(generated({ProcessKind::kSimon, 0}, 4) == Words{0, 0, 0, 0});
  CHECK(generated({ProcessKind::kSimon, 1}, 4) == Words{0, 1, 2, 3});
}

// The bands hold 99.9% of sets of 20 seeds.
TEST_CASE("twenty seeds of each generator show the paper's laws") {
  const std::string program = GENERATE("simon-gen", "pygen", "hybrid-gen");
  std::map<std::string, std::vector<double>> figures;
  for (const std::string& line :
       lines_of(Scratch().out("for s in {1..20}; do " + program + " --seed $s | wordlaws --summary || exit; done"))) {
    const Json summary = Json::parse(line);
    for (const char* key : {"heaps_exponent", "acf_1", "gamma", "nonpositive_lags"}) {
      if (!summary[key].is_null()) figures[key].push_back(summary[key].real());
    }
  }
  const auto &zetas = figures["heaps_exponent"], &lags = figures["nonpositive_lags"];
  const auto all_positive = std::count(lags.begin(), lags.end(), 0);
  REQUIRE(zetas.size() == 20);
  CHECK(std::accumulate(zetas.begin(), zetas.end(), 0.0) / 20 == near(program == "simon-gen" ? 1 : 0.68, 0.01));
  if (program == "pygen") {
    CHECK(median_of(figures["acf_1"]) == near(0, 0.005));
    CHECK(figures["gamma"].empty());
    CHECK(median_of(lags) == near(50, 6));
    return;
  }
  const bool is_simon = program == "simon-gen";
  CHECK(median_of(figures["acf_1"]) == (is_simon ? near(0.345, 0.045) : near(0.0825, 0.0425)));
  CHECK(median_of(figures["gamma"]) == near(is_simon ? 0.125 : 0.1, 0.025));
  CHECK(all_positive >= (is_simon ? 20 : 15));
}

}  // namespace wordlaws
