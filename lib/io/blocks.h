// Reads files as one sequence of blocks of white-space-separated items, which threads can work on independently.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/pipeline.h"
#include "io/stream.h"

namespace wordlaws {

// This is the limit on a token, and on any stretch of text that cannot be cut. It is what bounds a reader's memory.
inline constexpr std::size_t kLongestToken = std::size_t{1} << 20;

// Work on a block, or its commit, throws this, and read_blocks adds the file and the line.
struct BadBytes : Error {
  BadBytes(const char* place, const std::string& message) : Error(message), at(place) {}
  const char* at;  // It points into the block.
};

// Returns the last position at which `text` can be cut whatever follows it, or 0.
std::size_t after_last_space(std::string_view text);

// Appends the tokens of a block of raw text.
using Tokenizer = std::function<void(std::string_view text, Bytes& tokens)>;

struct BlockPlace {
  bool starts_file = false, ends_file = false;
};

struct OpenFile {
  Stream stream;
  std::size_t (*last_cut)(std::string_view text) = after_last_space;
  Tokenizer tokenize = nullptr;  // It is null when the file holds tokens already.
  // It is shown each raw block, and throws BadBytes if that is not what the file's beginning promised.
  void (*check)(std::string_view text, BlockPlace place) = nullptr;
  // A file that can be cut only between records has this limit on one, in place of kLongestToken.
  std::size_t longest_record = 0;
};

struct Input {
  std::vector<std::string> paths;
  std::function<OpenFile(const std::string& path)> open;
  std::size_t block_size = std::size_t{128} << 10;

  std::function<void()> on_file = nullptr;  // It is called in order with the commits, before each file's first.
  std::function<void()> on_end = nullptr;

  // It is for messages about the whole input.
  std::string name() const;
};

class Block {
 public:
  // The text is followed by kSlack readable bytes.
  std::string_view text() const { return tokenize_ != nullptr ? tokens_.view() : raw_.view(); }

 private:
  friend class BlockReader;
  std::string file_;
  BlockPlace place_;
  std::uint64_t lines_ = 0;
  Bytes raw_, tokens_;
  Tokenizer tokenize_;
  decltype(OpenFile::check) check_ = nullptr;
  std::optional<BadBytes> fault_;
};

// Returns the file's tokens, made on the thread that reads them.
Stream token_stream(OpenFile file);

// These are the three stages of read_blocks.
class BlockReader {
 public:
  explicit BlockReader(const Input& input) : input_(input) {}
  bool read(Block& block);
  static void prepare(Block& block, const std::function<void()>& work);
  void finish(Block& block, const std::function<void()>& commit);

 private:
  void fill(Block& block);
  Error with_place(const Block& block, const BadBytes& fault) const;

  const Input& input_;
  std::size_t next_path_ = 0;
  std::optional<OpenFile> file_;
  Bytes carry_;
  std::uint64_t line_ = 1, bytes_ = 0;
};

// Calls work(text, state) on the blocks in parallel, then commit(text, state) on each in order.
template <class State, class Work, class Commit>
void read_blocks(const Input& input, const Work& work, const Commit& commit) {
  struct Slot {
    Block block;
    State state;
  };
  BlockReader reader(input);
  run_pipeline<Slot>(
      [&](Slot& slot) { return reader.read(slot.block); },
      [&](Slot& slot) { BlockReader::prepare(slot.block, [&] { work(slot.block.text(), slot.state); }); },
      [&](Slot& slot) { reader.finish(slot.block, [&] { commit(slot.block.text(), slot.state); }); });
  if (input.on_end) input.on_end();
}

}  // namespace wordlaws
