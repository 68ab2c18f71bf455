// Python's pickles, as data. A call is recorded and never made, and only the opcodes and names that NumPy's arrays and
// EGG's interactions use are accepted. Memory is in proportion to the input.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace wordlaws {

struct Pickled {
  enum Kind { kNone, kNumber, kReal, kText, kSequence, kDict, kName, kCall, kReference };
  Kind kind = kNone;
  std::int64_t number = 0;              // A real number has its bits here.
  std::string_view text{};              // It holds a string, bytes, or a name without its module.
  std::vector<const Pickled*> items{};  // They are a dict's keys and values in turn, or a call's arguments.
  const Pickled* state = nullptr;       // It is what an object was built with, or a reference's identifier.

  // These throw Error if it is of another kind or too short.
  const Pickled& expect(Kind expected) const;
  const Pickled& operator[](std::size_t i) const;
  const Pickled& built_with() const;
  std::size_t count() const;
  double real() const;
  std::vector<std::size_t> counts() const;
  // Looks in a dict, and returns null if the key is missing or its value is None.
  const Pickled* find(std::string_view key) const;
};

// It refers to `bytes`, which must outlive it.
class Pickle {
 public:
  explicit Pickle(std::string_view bytes);
  Pickle(const Pickle&) = delete;
  const Pickled& root() const { return *root_; }

 private:
  std::deque<Pickled> values_;
  const Pickled* root_;
};

}  // namespace wordlaws
