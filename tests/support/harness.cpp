#include "support/harness.h"

#include <sys/wait.h>
#include <unicode/uvernum.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

#include "core/context.h"
#include "core/parse.h"

namespace wordlaws {

namespace {
Context test_context;
const Context::Scope test_scope(test_context);
}  // namespace

void set_thread_count(std::size_t threads) { test_context.set_threads(threads); }

Scratch::Scratch() : folder_(std::filesystem::temp_directory_path() / "wordlaws-XXXXXX") {
  REQUIRE(mkdtemp(folder_.data()) != nullptr);
  std::filesystem::create_directory_symlink(SOURCE_DIR "/data", path("data"));
}

Scratch::~Scratch() { std::filesystem::remove_all(folder_); }

std::string Scratch::path(std::string_view name) const { return folder_ + "/" + std::string(name); }
void Scratch::write(std::string_view name, std::string_view bytes) const { std::ofstream(path(name)) << bytes; }
std::string Scratch::read(std::string_view name) const { return read_whole(path(name)); }

Outcome Scratch::run(std::string_view command) const {
  write(".command",
        fmt::format("set -o pipefail\nexport PATH=\"{}:$PATH\" SHARED=\"{}\"\n{}\n", BIN_DIR, SHARED_DIR, command));
  // NOLINTNEXTLINE(bugprone-command-processor): the tests are commands for a shell.
  const int status = std::system(fmt::format("cd '{}' && bash .command </dev/null >.out 2>.err", folder_).c_str());
  return {WEXITSTATUS(status), read(".out"), read(".err")};
}

std::string Scratch::out(std::string_view command) const {
  const Outcome outcome = run(command);
  INFO(command << "\n" << outcome.out.substr(0, 1000) << outcome.err);
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

void Scratch::fails(std::string_view command, int status, const std::string& phrase) const {
  const Outcome outcome = run(command);
  INFO(command << "\n" << outcome.err);
  CHECK(outcome.status == status);
  CHECK(outcome.out.substr(0, 200).empty());
  REQUIRE(outcome.err.ends_with('\n'));
  CHECK_THAT(lines_of(outcome.err).back(), Catch::Contains(phrase));
}

std::string read_whole(const std::string& path) {
  std::ifstream file(path);
  if (!file) FAIL("cannot read " << path);
  return (std::ostringstream() << file.rdbuf()).str();
}

std::vector<std::string> lines_of(std::string_view text) {
  auto lines = split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  return {lines.begin(), lines.end()};
}

std::string one_a_line(std::string words) {
  std::replace(words.begin(), words.end(), ' ', '\n');
  return words.empty() ? words : words + "\n";
}

void skip(std::string_view reason) { std::cout << "SKIPPED: " << reason << "\n"; }

bool has_reference_icu() { return U_ICU_VERSION_MAJOR_NUM == 72; }

bool has_shared() {
  if (std::filesystem::exists(SHARED_DIR "/data")) return true;
  skip("there is no " SHARED_DIR);
  return false;
}

Stream stream_of(std::string bytes) { return memory_stream("memory", std::move(bytes)); }

std::vector<std::string> damaged_copies(const std::string& whole, std::size_t count) {
  Draws draws(whole.size());
  std::vector<std::string> copies(count, whole);
  for (std::string& copy : copies) {
    for (std::size_t n = draws.below(4); n > 0; --n) {
      copy[draws.below(copy.size())] =
          draws.below(2) == 0 ? whole[draws.below(whole.size())] : static_cast<char>(draws.bits());
    }
    if (draws.below(3) == 0) copy.resize(draws.below(copy.size()));
  }
  return copies;
}

Input input_of(std::string bytes, std::size_t block_size) {
  return {
      {"memory"}, [bytes = std::move(bytes)](const std::string&) { return OpenFile{stream_of(bytes)}; }, block_size};
}

}  // namespace wordlaws
