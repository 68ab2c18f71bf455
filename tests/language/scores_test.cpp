#include <map>
#include <numeric>

#include "core/parallel.h"
#include "language/abbreviation.h"
#include "language/segmentation.h"
#include "language/topsim.h"
#include "support/harness.h"

namespace wordlaws {
namespace {

double plain_edit_distance(const Message& a, const Message& b) {
  std::vector<std::vector<std::size_t>> d(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      d[i][j] = i == 0 || j == 0
                    ? i + j
                    : std::min({d[i - 1][j] + 1, d[i][j - 1] + 1, d[i - 1][j - 1] + (a[i - 1] != b[j - 1] ? 1 : 0)});
    }
  }
  return static_cast<double>(d.back().back()) / std::max(0.5, static_cast<double>(a.size() + b.size()) / 2);
}

double plain_hamming_distance(Message a, Message b) {
  a.resize(100, -1);
  b.resize(100, -1);
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus<>(), std::not_equal_to<>());
}

double plain_spearman(std::vector<double> x, std::vector<double> y) {
  for (std::vector<double>* values : {&x, &y}) {
    std::vector<double> sorted = *values;
    std::sort(sorted.begin(), sorted.end());
    for (double& value : *values) {
      const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), value);
      value = static_cast<double>((first - sorted.begin()) - (sorted.end() - last));
    }
  }
  const auto dot = [](const auto& a, const auto& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); };
  return dot(x, y) / std::sqrt(dot(x, x) * dot(y, y));
}

Language with_lengths(const std::vector<int>& lengths) {
  Language language;
  for (const int length : lengths) {
    Message message(length, 1);
    message.back() = 0;
    language.utterances.push_back(
        {std::to_string(language.utterances.size()), message, 1 / static_cast<double>(language.utterances.size() + 1)});
  }
  return language;
}

}  // namespace

TEST_CASE("topographic similarity equals a plain loop over the pairs", "[simd][threads]") {
  const std::size_t longest = GENERATE(3, 32, 33, 64, 70);  // at the edges of each width of word
  Draws draws(longest);
  Language language{{}, std::nullopt};
  std::vector<Message> meanings;
  for (std::size_t i = 0; i < 70; ++i) {
    meanings.push_back(
        {static_cast<int>(draws.below(3)), static_cast<int>(draws.below(4)), static_cast<int>(draws.below(2))});
    Message message(i % 30 == 0 ? longest : draws.below(std::min<std::size_t>(longest, 12) + 1));
    for (int& symbol : message)
      symbol = draws.below(2) == 0 ? meanings.back()[0] : static_cast<int>(1000 * draws.below(3));
    language.utterances.push_back({joined(meanings.back()), message});
  }
  for (int copy = 0; copy < 20; ++copy) {
    const std::size_t row = draws.below(9);
    meanings.push_back(meanings[row]);
    language.utterances.push_back(language.utterances[row]);
  }
  std::vector<double> in_meaning, edits, differences;
  for (std::size_t i = 0; i < meanings.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      in_meaning.push_back(plain_hamming_distance(meanings[i], meanings[j]));
      edits.push_back(plain_edit_distance(language.utterances[i].message, language.utterances[j].message));
      differences.push_back(plain_hamming_distance(language.utterances[i].message, language.utterances[j].message));
    }
  }
  set_thread_count(1 + longest % 3);
  const auto attributes = attributes_of(language).value.value();
  CHECK(topographic_similarity(language, attributes, {Distance::kEdit}).value.value() ==
        near(plain_spearman(in_meaning, edits), 1e-12));
  CHECK(topographic_similarity(language, attributes, {Distance::kHamming}).value.value() ==
        near(plain_spearman(in_meaning, differences), 1e-12));
}

TEST_CASE("topographic similarity of real vectors equals a plain loop over the pairs", "[threads]") {
  Draws draws(4);
  Language language{{}, std::nullopt};
  std::vector<std::array<double, 2>> points;
  for (std::size_t i = 0; i < 90; ++i) {
    points.push_back(i < 80 ? std::array{draws.normal(), 1 + draws.normal()} : points[i % 7]);
    const auto [x, y] = points.back();
    Message message{x > 0 ? 1 : 2, y > 1 ? 3 : 4};
    message.resize(2 + i % 7 % 3, 5);
    language.utterances.push_back({fmt::format("{},{}", x, y), message});
  }
  std::vector<double> euclidean, cosine, edits;
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      euclidean.push_back(std::hypot(points[i][0] - points[j][0], points[i][1] - points[j][1]));
      cosine.push_back(1 - std::cos(std::atan2(points[i][0], points[i][1]) - std::atan2(points[j][0], points[j][1])));
      edits.push_back(plain_edit_distance(language.utterances[i].message, language.utterances[j].message));
    }
  }
  CHECK(meaning_distance_for(language, MeaningDistance::kAuto) == MeaningDistance::kEuclidean);
  set_thread_count(3);
  const double found = vector_similarity(language, MeaningDistance::kEuclidean, {}).value.value();
  CHECK(found == near(plain_spearman(euclidean, edits), 1e-5));
  CHECK(vector_similarity(language, MeaningDistance::kCosine, {}).value.value() ==
        near(plain_spearman(cosine, edits), 1e-5));
  set_thread_count(1);
  CHECK(vector_similarity(language, MeaningDistance::kEuclidean, {}).value == found);
  language.utterances[9].meaning = "0,0";
  CHECK_THAT(vector_similarity(language, MeaningDistance::kCosine, {}).reason, Catch::Contains("zeros"));
  if (has_shared())
    CHECK(Scratch().json("msgstats $SHARED/data/ordinary/continuous.tsv")["topsim"].real() == near(0.460, 5e-4));
}

TEST_CASE("compositionality is of the training meanings unless a split is named") {
  const Scratch scratch;
  scratch.out(R"((printf 'meaning\tsplit\tmessage\n'; for a in 1 2 3; do for b in 5 6 7; do
      printf "$a,$b\ttrain\t$a $b\n"; done; printf "$a,8\ttest\t9 $a\n"; done) >language.tsv)");
  const Json scores = scratch.json("msgstats language.tsv");
  CHECK(scores["messages"].count() == 12);
  CHECK(scores["topsim_split"].string() == "train");
  for (const char* key : {"topsim", "posdis"}) {
    CHECK(scores[key].real() == near(1, 1e-9));
    CHECK(scratch.json("msgstats language.tsv --split all")[key].real() < 0.95);
  }
}

TEST_CASE("topographic similarity of very many rows must be asked for") {
  Language language{{}, std::nullopt};
  std::vector<Variable> attributes(2);
  for (int i = 0; i < 501 * 500; ++i) {
    attributes[0].push_back(i / 500);
    attributes[1].push_back(i % 500);
    language.utterances.push_back({std::to_string(i), {i / 500, i % 500}});
  }
  CHECK_THAT(topographic_similarity(language, attributes, {}).reason, Catch::Contains("--topsim-rows 250500"));
  CHECK(topographic_similarity(language, attributes, {.distance = Distance::kHamming, .rows = 900}).value.value() ==
        near(1, 1e-12));
}

TEST_CASE("a perfectly compositional language scores 1") {
  const Json scores =
      Scratch().json("for a in 1 2 3 4; do for b in 5 6 7 8; do printf \"$a $b\\t$a $b 0\\n\"; done; done | msgstats");
  for (const char* key : {"topsim", "posdis", "bosdis"}) CHECK(scores[key].real() == near(1, 1e-9));
  CHECK(scores["message_entropy"].real() == 4);
  CHECK(scores["mutual_information"].real() == 4);
  CHECK(scores["symbol_entropy"].real() == 3);
}

TEST_CASE("the optimal code and the monkey have their known lengths") {
  const Abbreviation result(with_lengths(std::vector<int>(1000, 30)), {99, 1, 40, 30}, false);
  CHECK(std::accumulate(result.optimal.begin(), result.optimal.end(), 0.0) == 2959);
  CHECK(result.weighted_mean(result.optimal) == near(2.295, 5e-4));
  // The first message is a geometric length cut off at 30; its deviation is 10, and 666 monkeys type.
  CHECK(result.monkey[0] == near(40 * (1 - std::pow(39.0 / 40, 30)), 1.3));
  CHECK_FALSE(result.correlation.value);
  // Three meanings must take all three messages.
  const Abbreviation full(with_lengths({1, 2, 2}), {99, 1, 3, 2}, false);
  CHECK(std::accumulate(full.monkey.begin(), full.monkey.end(), 0.0) == near(5, 1e-9));
}

TEST_CASE("the permutation p-value is that of all orders") {
  // Of the 12 orders of these lengths, only the observed one and 1 2 2 3 are as short for the common meanings.
  const Abbreviation result(with_lengths({1, 2, 3, 2}), {20'000, 1, 9, 9}, false);
  CHECK(result.correlation.value.value() == near(-3 / std::sqrt(5 * 4.5), 1e-12));
  CHECK(result.length_p.lower.value.value() == near(2.0 / 12, 0.01));        // 3.8 standard errors
  CHECK(result.correlation_p.lower.value.value() == near(3.0 / 12, 0.012));  // by rank, 2 1 2 3 ties with it
  CHECK(result.length_p.upper.value.value() == near(11.0 / 12, 0.01));
}

TEST_CASE("Harris's scheme finds the words of a made-up language") {
  CHECK(Scratch().out("for a in '1 2 3' '4 5 6' '7 8 9'; do for b in '1 2 3' '4 5 6' '7 8 9'; do echo $a $b; done; "
                      "done | msgdump --unit segment | rankfreq") ==
        "rank\tcount\ttoken\n1\t6\t1,2,3\n2\t6\t4,5,6\n3\t6\t7,8,9\n");
}

TEST_CASE("segments are cut where plainly counted entropies rise") {
  const double threshold = GENERATE(-0.1, 0.0, 0.5);
  Draws draws(3);
  Language language{{}, std::nullopt};
  std::map<Message, std::map<int, double>> followers;
  for (int row = 0; row < 40; ++row) {
    Message message(draws.below(14));
    for (int& symbol : message) symbol = static_cast<int>(draws.below(1 + draws.below(5)));
    for (auto end = message.begin(); end != message.end(); ++end) {
      for (auto begin = message.begin(); begin != end; ++begin) ++followers[{begin, end}][*end];
    }
    language.utterances.push_back({"", message});
  }
  const auto entropy = [&](const Message& context) {
    double total = 0, sum = 0;
    for (const auto& [symbol, count] : followers[context]) total += count, sum += count * std::log2(count);
    return total > 0 ? std::log2(total) - sum / total : 0;
  };
  const Segmenter segmenter(language, threshold);
  for (const Utterance& said : language.utterances) {
    const int* const symbols = said.message.data();
    std::vector<std::size_t> expected, found;
    for (std::size_t end = 1; end <= said.message.size(); ++end) {
      bool cuts = end == said.message.size();
      for (std::size_t begin = 0; begin + 1 < end; ++begin)
        cuts = cuts || entropy({symbols + begin, symbols + end}) - entropy({symbols + begin, symbols + end - 1}) >
                           threshold + 1e-9;
      if (cuts) expected.push_back(end);
    }
    for (const auto segment : segmenter.segments(said.message))
      found.push_back(segment.data() + segment.size() - symbols);
    CHECK(found == expected);
  }
}

TEST_CASE("a human language is scored by the length of its words") {
  const Json scores = Scratch().json("echo a a a a été été '\"x\"yz' | rankfreq --tokens | msgstats");
  CHECK(scores["weighted_length"].real() == near(15.0 / 7, 1e-9));
  CHECK(scores["length_correlation"].real() == near(-1, 1e-9));
}

}  // namespace wordlaws
