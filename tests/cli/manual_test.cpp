// The manual is checked against the programs.
#include <filesystem>

#include "support/harness.h"

namespace wordlaws {
namespace {

std::vector<std::string> names_in(const std::string& folder) {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) names.push_back(entry.path().filename());
  return names;
}

std::string unescaped(std::string line) {
  for (const auto& [from, to] : {std::pair<std::string, std::string>{"\\&", ""}, {"\\e", "\\"}}) {
    for (std::size_t at = 0; (at = line.find(from, at)) != std::string::npos; at += to.size())
      line.replace(at, from.size(), to);
  }
  return line;
}

struct Example {
  std::string command;
  std::vector<std::string> output;
};

// In a literal block, a line that starts with "$ " is a command, and the lines after it are what it prints.
std::vector<Example> examples_in(const std::string& page) {
  std::vector<Example> examples;
  bool open = false;
  for (const std::string& line : lines_of(page)) {
    if (line == ".Ed" || line == "```") {
      open = false;
    } else if (line.starts_with("$ ")) {
      examples.push_back({unescaped(line.substr(2)), {}});
      open = true;
    } else if (open && examples.back().command.ends_with('\\')) {
      examples.back().command += "\n" + unescaped(line);
    } else if (open) {
      examples.back().output.push_back(unescaped(line));
    }
  }
  return examples;
}

std::vector<std::string> fields_of(const std::string& line) {
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

}  // namespace

TEST_CASE("the manual's examples run and print what it shows") {
  std::vector<std::string> pages{"README.md"};
  for (const std::string& name : names_in(SOURCE_DIR "/man")) {
    if (name.ends_with(".1") || name.ends_with(".7")) pages.push_back("man/" + name);
  }
  for (const std::string& page : pages) {
    const Scratch scratch;
    const auto examples = examples_in(read_whole(SOURCE_DIR "/" + page));
    INFO(page);
    CHECK((!examples.empty() || page.ends_with(".7")));
    for (const auto& [command, output] : examples) {
      INFO(command);
      const auto printed = lines_of(scratch.out(command));
      if (output.empty()) continue;
      REQUIRE(printed.size() == output.size());
      if (!has_reference_icu() && command.contains("kjv")) continue;
      for (std::size_t i = 0; i < output.size(); ++i) CHECK(fields_of(printed[i]) == fields_of(output[i]));
    }
  }
}

TEST_CASE("each program's page has its present options") {
  const Scratch scratch;
  for (const std::string& program : names_in(BIN_DIR)) {
    INFO(program << ": if this fails, run make -f Makefile.wrapper manual");
    const std::string section = scratch.out(program + " --options-section");
    CHECK_THAT(section, Catch::StartsWith(".Sh OPTIONS\n"));
    CHECK_THAT(read_whole(SOURCE_DIR "/man/" + program + ".1"), Catch::Contains(section + ".Sh "));
    CHECK_THAT(scratch.out(program + " --help"), Catch::Contains("Examples:"));
    CHECK(scratch.out(program + " --version") == program + " (wordlaws) " WORDLAWS_VERSION "\n");
  }
}

}  // namespace wordlaws
