#include <map>

#include "core/parallel.h"
#include "corpus/ranking.h"
#include "laws/heaps.h"
#include "laws/rare.h"
#include "laws/zipf.h"
#include "support/harness.h"

namespace wordlaws {

TEST_CASE("counts and ranks and growth equal a naive count", "[threads]") {
  set_thread_count(GENERATE(1, 2, 16));
  Draws draws(1);
  std::map<std::string, std::uint64_t> naive;
  std::vector<std::uint64_t> naive_growth{0};
  std::string text;
  for (int i = 0; i < 40'000; ++i) {
    // Long shared prefixes, lengths on both sides of the inline key's, and NUL bytes, which padding must not hide.
    const std::size_t n = draws.below(1 + draws.below(40'000)) >> draws.below(8);
    const std::string token =
        std::string(n % 5 * (n % 23), 'x') + (n % 2 == 0 ? "é" : "") + std::to_string(n / 3) + std::string(n % 3, '\0');
    ++naive[token];
    naive_growth.push_back(naive.size());
    text += token + (i % 7 == 0 ? "\r\n" : " ");
  }
  const Corpus counted = read_corpus(input_of(text), Keep::kCounts);
  std::vector<std::pair<std::string, std::uint64_t>> expected(naive.begin(), naive.end()), found;
  std::stable_sort(expected.begin(), expected.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
  for (const TypeId id : rank_types(*counted.vocabulary, counted.census.counts(), 1)) {
    found.emplace_back(counted.vocabulary->token(id), counted.census.counts()[id]);
  }
  CHECK((found == expected));
  const Spectrum spectrum(counted.census.counts());
  for (const std::uint64_t rank : log_grid(expected.size()))
    CHECK(spectrum.count_at(rank) == expected[rank - 1].second);
  for (const auto& [tokens, types] : counted.census.growth()) CHECK(types == naive_growth[tokens]);
  CHECK(counted.census.growth().back().tokens == 40'000);
}

TEST_CASE("the grid has twenty points a decade and its end") {
  CHECK(log_grid(15) == std::vector<std::uint64_t>{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14, 15});
  CHECK(log_grid(1'000'000).size() == log_grid(100'000).size() + 20);
  CHECK(log_grid(0).empty());
}

TEST_CASE("a fit gives the closed-form line") {
  // In base 2 the points are (0, 0), (1, 2), (2, 1): slope 1/2, intercept 1/2, R² 1/4.
  const PowerLaw law = fit_power_law(std::vector<Point>{{1, 1}, {2, 4}, {4, 2}}).value.value();
  CHECK(law.slope == near(0.5, 1e-14));
  CHECK(law.at(2) == near(2, 1e-14));
  CHECK(law.r2.value() == near(0.25, 1e-14));
  CHECK_FALSE(fit_power_law(std::vector<Point>{{1, 1}, {2, 4}}).value);
}

TEST_CASE("fits keep to their ranges") {
  std::vector<std::uint64_t> counts(5000, 1);
  for (std::uint64_t rank = 1; rank <= 1000; ++rank) counts[rank] = 1'000'000'000'000'000 / (rank * rank);
  const PowerLaw zipf = fit_zipf(Spectrum(counts), {}).value.value();
  CHECK(zipf.slope == near(-2, 1e-8));  // the counts are rounded to 1 in 1e9
  CHECK(zipf.to == 1000);
  CHECK(fit_zipf(Spectrum(counts), {10, 100}).value.value().from == 10);
  counts.resize(99);
  CHECK_THAT(fit_zipf(Spectrum(counts), {}).reason, Catch::Contains("n-grams"));
  CHECK(fit_zipf(Spectrum(counts), {1, 50}).value);
}

TEST_CASE("rare words fill their share rarest first") {
  // 16 tokens: a 9 times, b 3, c 2, d and e once.
  const Corpus text = read_corpus(input_of("a d a b c a a b e a a a c b a a"), Keep::kOrder);
  const auto intervals = [&](std::uint64_t sixteenths) {
    const auto series = interval_series(text, choose_rare_words(text, {{sixteenths, 16}}));
    return std::vector<double>(series.begin(), series.end());
  };
  CHECK(intervals(1).empty());
  CHECK(intervals(3) == std::vector<double>{7});
  CHECK(intervals(4) == std::vector<double>{3, 4, 4});
  CHECK(intervals(15) == std::vector<double>{2, 1, 3, 1, 4, 1});
}

}  // namespace wordlaws
