// What a reader of one format finds in a file, before EOS and the weights are settled.
#pragma once

#include <unordered_map>

#include "io/lines.h"
#include "language/language.h"

namespace wordlaws {

enum class Weighting { kAuto, kUniform, kZipf };
inline constexpr std::array<std::string_view, 3> kWeightings{"auto", "uniform", "zipf"};

struct RawDump {
  // This is what the format says of the symbol 0.
  enum Zero {
    kStated,          // The languages' `eos` is right.
    kUsuallySymbol,   // It is ordinary, unless it stands as an EOS would; then the user must say.
    kByPlace,         // It is EOS if it stands as one would, and ordinary if it plainly does not.
    kOnlyIfTrailing,  // It is EOS if it stands as one would; otherwise the user must say.
  };
  std::string format;
  Zero zero = kStated;
  Weighting weighting = Weighting::kUniform;  // With kAuto, the utterances have their own.
  std::vector<Language> languages{};          // A training log has several.
};

// Returns the items of a list as people and Python write it: 1 2, [1, 2], tensor([1., 2.]) or [np.int64(1),
// np.int64(2)].
std::vector<std::string_view> list_items(std::string_view text);

// Reads messages that are such lists. The symbols are all numbers or all names.
class SymbolReader {
 public:
  // Unless the messages `are_exact`, it asks whether a message such as 14 is one symbol or two.
  explicit SymbolReader(bool are_exact = false) : are_exact_(are_exact) {}

  Message read(std::string_view text);
  // Turns the messages that it gave into their symbols.
  void finish(Language& language) const;

 private:
  bool are_exact_, are_all_bare_ = true;  // A bare message is one item, in no brackets.
  std::unordered_map<std::string, int> numbers_;
  std::vector<std::string> names_{""};  // They count from 1, so that no name is taken for EOS.
};

// Converts a symbol, an index or a value. Throws Error unless it is a whole number from 0 to 2^31 - 1.
int to_symbol(double value);

// These read the text formats.
RawDump read_channel_log(Stream& stream);
RawDump read_basic_games(Stream& stream);
RawDump read_objects_game(Stream& stream);
RawDump read_word_counts(Stream& stream, bool vouches);
RawDump read_json_pairs(Stream& stream);
RawDump read_message_table(Stream& stream);
RawDump read_json_lines(Stream& stream);
RawDump read_symbol_lines(Stream& stream);
// These read the binary ones, and their errors do not name the file.
RawDump read_npy_messages(std::string_view bytes);
RawDump read_interaction(Stream& stream);

// Chooses the reader by the content, unless the user says that it `is_counts`.
RawDump read_raw_dump(Stream& stream, bool is_counts = false);

}  // namespace wordlaws
