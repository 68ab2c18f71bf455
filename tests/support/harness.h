// What all tests share: a scratch folder in which to run the real programs, and seeded random numbers.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "core/random.h"
#include "io/blocks.h"
#include "io/json.h"
#include "support/catch.h"

namespace wordlaws {

struct Outcome {
  int status = 0;
  std::string out, err;
};

// A temporary folder. Its commands run in bash with pipefail, the programs on the PATH, `data` linked to the
// project's, and $SHARED naming the real corpora.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  ~Scratch();

  std::string path(std::string_view name) const;
  void write(std::string_view name, std::string_view bytes) const;
  std::string read(std::string_view name) const;

  Outcome run(std::string_view command) const;
  // These require that the command succeeds.
  std::string out(std::string_view command) const;
  Json json(std::string_view command) const { return Json::parse(out(command)); }
  // Checks the status, that nothing is printed, and that the last line on stderr holds `phrase`.
  void fails(std::string_view command, int status, const std::string& phrase) const;

 private:
  std::string folder_;
};

std::string read_whole(const std::string& path);
std::vector<std::string> lines_of(std::string_view text);
// Words one a line, from words with spaces between.
std::string one_a_line(std::string words);

// The tests' main thread has a context, whose threads this sets.
void set_thread_count(std::size_t threads);

void skip(std::string_view reason);
// Marks the test as skipped if there are no real corpora.
bool has_shared();
// The figures of real texts are those of ICU 72. Other versions split a few words at @ and the colon otherwise.
bool has_reference_icu();

// One file that holds `bytes`.
Stream stream_of(std::string bytes);
Input input_of(std::string bytes, std::size_t block_size = 4096);

// Seeded truncations and changes of a few bytes.
std::vector<std::string> damaged_copies(const std::string& whole, std::size_t count);

class Draws {
 public:
  explicit Draws(std::uint64_t seed) : random_(seed, Purpose::kTest) {}
  std::uint64_t bits() { return random_.at(next_++)[0]; }
  std::size_t below(std::size_t bound) { return wordlaws::below(bits(), bound); }
  double uniform() { return unit_interval(bits()); }
  double normal() { return standard_normal(random_.at(next_++)); }

 private:
  Random random_;
  std::uint64_t next_ = 0;
};

inline Approx near(double value, double margin) { return Approx(value).epsilon(0).margin(margin); }

}  // namespace wordlaws
