// Messages in a .npy file: a table of numbers, or an array of Python objects.
#include "io/npy.h"
#include "io/pickle.h"
#include "language/dumps/dump.h"
#include "language/dumps/egg_arrays.h"

namespace wordlaws {
namespace {

// Reads Python's numbers, or NumPy's, which are scalar(dtype, bytes).
std::vector<double> numbers_in(const std::vector<const Pickled*>& items) {
  std::vector<double> values;
  for (const Pickled* item : items) {
    values.push_back(item->text == "scalar" ? dense_array((*item)[1].text, (*item)[0][0].text, {}).values[0]
                                            : item->real());
  }
  return values;
}

// An ndarray's state is (version, shape, dtype, is Fortran, data); an object array's data is a list.
Language ragged_messages(std::string_view bytes) {
  const Pickle pickle(bytes);
  Language language;
  std::size_t symbols = 0;
  const Pickled& array = pickle.root().built_with();
  const auto& items = array[4].expect(Pickled::kSequence).items;
  // Lists of one length make a table of numbers.
  if (array[1].items.size() == 2) {
    Array table{array[1].counts(), numbers_in(items)};
    if (table.rows() == 0 || table.row_size() != table.shape[1] || items.size() % table.rows() != 0)
      throw Error("an array's shape is malformed");
    return language_from({.messages = table});
  }
  for (const Pickled* item : items) {
    std::vector<double> values;
    if (item->kind == Pickled::kSequence) {
      values = numbers_in(item->items);
    } else {
      const Pickled& state = item->built_with();
      if (state[2].built_with()[1].text == ">" || state[1].items.size() != 1)
        throw Error("a message is not one row of little-endian numbers");
      values = dense_array(state[4].expect(Pickled::kText).text, state[2][0].text, state[1].counts()).values;
    }
    // A pickle can name one long array many times.
    symbols += values.size();
    if (symbols > 64 * bytes.size()) throw Error("the pickle unfolds to far more than its size");
    language.utterances.push_back({"", padded_message(values)});
  }
  return language;
}

}  // namespace

RawDump read_npy_messages(std::string_view bytes) {
  const NpyFile file(bytes);
  const bool is_ragged = file.type() == "O";
  Language language;
  if (is_ragged) {
    language = ragged_messages(file.data());
  } else {
    Array messages = file.array();
    // Stacking a single batch leaves a leading axis of one.
    if (messages.shape.size() > 2 && messages.shape[0] == 1) messages.shape.erase(messages.shape.begin());
    if (messages.shape.size() < 2)
      throw Error("a list of numbers, not of messages; if it tells which were understood, give it to --accuracy");
    language = language_from({.messages = messages});
    if (!language.eos) return {"NumPy array", RawDump::kStated, Weighting::kUniform, {std::move(language)}};
  }
  // These two layouts are LazImpa's, whose row i is for meaning i of a power law.
  const bool is_lazimpa = is_ragged || (file.type() == "f8" && file.shape().size() <= 2);
  for (std::size_t i = 0; is_lazimpa && i < language.utterances.size(); ++i)
    language.utterances[i].meaning = std::to_string(i);
  return {"NumPy array",
          RawDump::kOnlyIfTrailing,
          is_lazimpa ? Weighting::kZipf : Weighting::kUniform,
          {std::move(language)}};
}

}  // namespace wordlaws
