// The false alarms and the power of the verdict on long memory, whose rates wordlaws-methods(7) gives.
#include <complex>
#include <map>

#include "core/sampling.h"
#include "laws/long_range.h"
#include "support/harness.h"

namespace wordlaws {
namespace {

std::vector<double> autoregressive(std::size_t size, double phi, Draws& draws) {
  std::vector<double> series(size, draws.normal() / std::sqrt(1 - phi * phi));
  for (std::size_t i = 1; i < size; ++i) series[i] = phi * series[i - 1] + draws.normal();
  return series;
}

// The size is a power of two.
void fourier_transform(std::vector<std::complex<double>>& values) {
  if (values.size() == 1) return;
  const std::size_t half = values.size() / 2;
  std::vector<std::complex<double>> even(half), odd(half);
  for (std::size_t i = 0; i < half; ++i) std::tie(even[i], odd[i]) = std::pair(values[2 * i], values[2 * i + 1]);
  fourier_transform(even);
  fourier_transform(odd);
  for (std::size_t i = 0; i < half; ++i) {
    const auto turned =
        odd[i] * std::polar(1.0, -std::numbers::pi * static_cast<double>(i) / static_cast<double>(half));
    std::tie(values[i], values[i + half]) = std::pair(even[i] + turned, even[i] - turned);
  }
}

// Returns four stretches of ARFIMA(0, d, 0), made from its spectrum.
std::vector<std::vector<double>> fractional_noises(double d, Draws& draws) {
  constexpr std::size_t kPeriod = 1 << 16, kSize = 30'000;
  std::vector<std::complex<double>> values(kPeriod);
  for (std::size_t j = 1; j < kPeriod; ++j)
    values[j] = std::polar(std::pow(std::sin(std::numbers::pi * static_cast<double>(j) / kPeriod), -d)) *
                std::complex<double>{draws.normal(), draws.normal()};
  fourier_transform(values);
  std::vector<std::vector<double>> noises(4);
  for (std::size_t i = 0; i < 2 * kSize; ++i) {
    noises[i / kSize].push_back(values[i].real());
    noises[2 + i / kSize].push_back(values[i].imag());
  }
  return noises;
}

MemoryVerdict verdict_on(const std::vector<double>& series) {
  Buffer<double> copy;
  copy.resize(series.size());
  std::copy(series.begin(), series.end(), copy.begin());
  return study_series(std::move(copy), {}, Depth::kVerdicts).verdict;
}

// Returns the columns long_range and cause of the rows that a command prints for the seeds 1 to 20, with their counts.
std::map<std::string, int> verdicts_over_seeds(const Scratch& scratch, const std::string& command) {
  std::map<std::string, int> counts;
  for (const std::string& line :
       lines_of(scratch.out("for s in {1..20}; do " + command + " | sed 1d | cut -f 10,13; done")))
    ++counts[line];
  return counts;
}

}  // namespace

TEST_CASE("short memory is seldom called long") {
  const double phi = GENERATE(0.5, 0.9, 0.97);
  const std::size_t size = GENERATE(5000, 30'000);
  Draws draws(size + static_cast<std::size_t>(100 * phi));
  int alarms = 0;
  for (int trial = 0; trial < 60; ++trial)
    alarms += verdict_on(autoregressive(size, phi, draws)).long_range.value == true ? 1 : 0;
  CHECK(alarms <= 3);
}

TEST_CASE("long memory is mostly found") {
  const double d = GENERATE(0.2, 0.35);
  Draws draws(static_cast<std::size_t>(100 * d));
  int found = 0;
  for (int trial = 0; trial < 25; ++trial) {
    for (const std::vector<double>& series : fractional_noises(d, draws))
      found += verdict_on(series).cause == kMemory ? 1 : 0;
  }
  CHECK(found >= 85);
}

TEST_CASE("neither noise nor a trend has memory") {
  Draws draws(1);
  std::vector<double> series = autoregressive(20'000, 0, draws);
  CHECK(verdict_on(series).long_range.value == false);
  for (std::size_t i = 0; i < series.size(); ++i) series[i] += 1e-4 * static_cast<double>(i);
  CHECK(verdict_on(series).cause != kMemory);
}

TEST_CASE("the processes are correlated by drift and a book by memory") {
  const Scratch scratch;
  CHECK(verdicts_over_seeds(scratch, "simon-gen --seed $s | wordlaws")["true\tdrift"] >= 18);
  CHECK(verdicts_over_seeds(scratch, "hybrid-gen --seed $s | wordlaws")["true\tdrift"] >= 18);
  CHECK(verdicts_over_seeds(scratch, "pygen --seed $s | wordlaws")["false\tNA"] >= 19);
  scratch.out("tokenize data/kjv.txt.gz >tokens");
  CHECK(verdicts_over_seeds(scratch, "wordlaws tokens --seed $s")["true\tmemory"] == 20);
  CHECK(scratch.run("wordlaws data/kjv.txt.gz").err.empty());
}

TEST_CASE("a book in shuffled blocks is seldom said to have long memory") {
  const Scratch scratch;
  const std::vector<std::string> tokens = lines_of(scratch.out("tokenize data/kjv.txt.gz"));
  int alarms = 0;
  for (const std::size_t size : {500, 2000}) {
    std::vector<std::string> blocks(tokens.size() / size + 1);
    for (std::size_t i = 0; i < tokens.size(); ++i) blocks[i / size].append(tokens[i]).append("\n");
    for (std::uint64_t trial = 0; trial < 20; ++trial) {
      shuffle(std::span(blocks), Random(size, Purpose::kTest), trial);
      scratch.write("shuffled", fmt::format("{}", fmt::join(blocks, "")));
      alarms += scratch.out("wordlaws shuffled | cut -f 10").ends_with("true\n") ? 1 : 0;
    }
  }
  CHECK(alarms <= 4);
}

TEST_CASE("joined documents are no memory, but a book in verses keeps its own") {
  const Scratch scratch;
  const std::string as_records = R"( | tr -d '"' | sed 's/.*/{"text": "&"}/' | wordlaws | cut -f 10,13)";
  CHECK(scratch.out("zcat data/kjv.txt.gz | grep ." + as_records).ends_with("true\tmemory\n"));
  // Each document is exchangeable, and they differ in their share of rare words.
  CHECK(scratch
            .out("for s in {10..29}; do pygen -n 4e4 -a 0.$((s * 7 % 4 + 4)) -b 9 --seed $s | sed \"s/$/x$s/\" | "
                 "paste -sd ' '; done" +
                 as_records)
            .ends_with("NA\tjoining\n"));
}

TEST_CASE("a page never prints a p-value as 0, and a figure counts the lags that the table does") {
  const Scratch scratch;
  scratch.out("wordlaws data/kjv.txt.gz --report page.html");
  CHECK_THAT(scratch.read("page.html"), Catch::Contains("<dt>acf_p</dt><dd><bdi>&lt; 1e-300"));
  const Json noise = scratch.json("pygen | wordlaws --summary --plot figure.svg");
  CHECK_THAT(scratch.read("figure.svg"), Catch::Contains(fmt::format("{} of", noise["nonpositive_lags"].count())));
}

}  // namespace wordlaws
