// The rules of wordlaws-internals(7), checked against the sources.
#include "support/harness.h"

namespace wordlaws {

TEST_CASE("a folder of the library includes only those before it") {
  const Scratch scratch;
  const auto folders = lines_of(
      scratch.out("sed -n 's/^foreach(folder \\(.*\\))$/\\1/p' '" SOURCE_DIR "/lib/CMakeLists.txt' | tr ' ' '\\n'"));
  REQUIRE(folders.front() == "core");
  for (auto folder = folders.begin(); folder != folders.end(); ++folder) {
    INFO(*folder);
    const std::string path = SOURCE_DIR "/lib/" + *folder;
    CHECK(read_whole(path + "/CMakeLists.txt").starts_with("# "));
    for (const std::string& used : lines_of(scratch.out("grep -rhoP '^#include \"\\K\\w+(?=/)' '" + path + "'"))) {
      INFO("includes " << used);
      CHECK(std::find(folder + 1, folders.end(), used) == folders.end());
    }
  }
}

TEST_CASE("the networks know no game") {
  CHECK(Scratch().run("grep -rniwE 'sender|receiver|meanings?' '" SOURCE_DIR "/lib/nn'").out.empty());
}

TEST_CASE("only the command line's code prints or handles signals or exits") {
  const std::string search =
      R"(grep -rlP '\b(std::cout|std::cerr|(?<!sys\.)stdout|stderr|STD(OUT|ERR)_FILENO|(signal|sigaction|_?exit|printf)\()' )";
  const auto files = lines_of(Scratch().out("cd '" SOURCE_DIR "/lib' && " + search + "."));
  REQUIRE_FALSE(files.empty());
  for (const std::string& file : files) CHECK_THAT(file, Catch::StartsWith("./cli/"));
}

}  // namespace wordlaws
