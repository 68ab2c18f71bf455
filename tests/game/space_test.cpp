#include <set>

#include "game/workbench.h"

namespace wordlaws {
namespace {
Space space_of(const std::string& config) {
  const Settings settings = settings_from("test", config);
  return make_space(settings, settings.seed);
}
}  // namespace

TEST_CASE("Dyck spaces hold every balanced string once") {
  const auto [name, size] =
      GENERATE(table<std::string, int>({{"dyck:1,18", 6918}, {"dyck:4,8", 3941}, {"dyck:9,6", 3817}, {"dyck:2,3", 3}}));
  const Space space = space_of("space = " + name);
  std::set<std::string> balanced;
  for (int i = 0; i < space.size(); ++i) {
    std::vector<int> open;
    for (const int bracket : space.meaning(i)) {
      if (!open.empty() && open.back() % 2 == 1 && bracket == open.back() + 1) {
        open.pop_back();
      } else if (bracket != 0) {
        open.push_back(bracket);
      }
    }
    if (open.empty()) balanced.insert(space.text_of(space.meaning(i)));
  }
  CHECK(space.size() == size);
  CHECK(balanced.size() == static_cast<std::size_t>(size));
  CHECK(std::count(space.is_test.begin(), space.is_test.end(), true) == size / 10);
}

TEST_CASE("the split follows the seed and the fraction") {
  const Space space = space_of("space = attributes:2,10\ntest-fraction = 0.29");
  CHECK(space.text_of(space.meaning(37)) == "3,7");
  CHECK(std::count(space.is_test.begin(), space.is_test.end(), true) == 29);
  CHECK(space.is_test != space_of("space = attributes:2,10\ntest-fraction = 0.29\nseed = 2").is_test);
  CHECK(space_of("space = zipf:3").frequencies[2] == near(2.0 / 11, 1e-15));
}

TEST_CASE("no test meaning is ever drawn for training and every other is") {
  Workbench bench("space=attributes:3,4; test-fraction=0.5; hidden=2; batch=5000");
  bench.game.step(bench.rng);
  std::set<std::string> drawn, training;
  for (const Utterance& said : bench.game.utterances()) drawn.insert(said.meaning);
  for (int i = 0; i < bench.space.size(); ++i) {
    if (!bench.space.is_test[i]) training.insert(bench.space.text_of(bench.space.meaning(i)));
  }
  CHECK(drawn == training);
}

TEST_CASE("a user's table of meanings is read as spreadsheets save it") {
  const Scratch scratch;
  scratch.write("m", GENERATE("meaning\tweight\nred,big\t3\nblue,big\t1\n",
                              "\xEF\xBB\xBFWeight;Meaning\r\n3;red, big\r\n;\r\n1;blue, big",
                              "meaning,weight\r\"red,big\",3\r\"blue,big\",1\r"));
  const Space space = space_of("space = file:" + scratch.path("m"));
  CHECK(space.frequencies == std::vector{0.75, 0.25});
  CHECK(space.text_of(space.meaning(1)) == "blue,big");
}

TEST_CASE("a bad table of meanings is refused with its line") {
  const auto [text, phrase] =
      GENERATE(table<std::string, std::string>({{"a\nb\n", "m:1: the header"},
                                                {"meaning\na\na\n", "m:3: the meaning 'a' is listed twice"},
                                                {"meaning\na\nb,c\n", "m:3: a meaning of 2 values"},
                                                {"meaning;weight\na;0,5\n", "m:2: the weight '0,5'"},
                                                {"meaning\tcount\na\t1\n", "call the column count weight"}}));
  const Scratch scratch;
  scratch.write("m", text);
  scratch.fails("ecgame-train --space file:m", 1, phrase);
}

}  // namespace wordlaws
