// libFuzzer's entry for every parser of ours; WORDLAWS_FUZZ names which. An input may be read or refused with an Error.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "core/parallel.h"
#include "core/parse.h"
#include "io/numbers.h"
#include "io/output.h"
#include "language/reading.h"
#include "text/corpus.h"

namespace wordlaws {
namespace {

std::string path_holding(std::string_view bytes) {
  static const int file = memfd_create("input", 0);
  if (ftruncate(file, 0) != 0 || lseek(file, 0, SEEK_SET) != 0) std::abort();
  write_all(file, bytes, "input");
  return "/proc/self/fd/" + std::to_string(file);
}

void read_corpus(Format format, std::string_view bytes) {
  CorpusOptions options;
  options.input.paths = {path_holding(bytes)};
  options.format = format;
  const bool varied = bytes.size() % 2 == 1;
  options.chat.drop_retraced = varied && format == Format::kChat;
  options.conllu.surface = varied && format == Format::kConllu;
  options.words.characters = options.words.drop_numbers = varied && format != Format::kMidi;
  Corpus corpus(options);
  read_blocks<int>(
      corpus.input(), [](std::string_view, int&) {},
      [](std::string_view tokens, int&) {
        if (valid_utf8_prefix(tokens) < tokens.size() || tokens.find("\n\n") != std::string_view::npos) std::abort();
      });
}

void parse(std::string_view parser, const std::string& bytes) {
  constexpr std::array kLisps{".lisp", ".el", ".clj"};
  constexpr std::array kCodes{".c", ".py", ".js", ".rs", ".go"};
  Stream stream = memory_stream("input", bytes);
  if (parser == "numbers") {
    read_numbers({{path_holding(bytes)}, bytes.size() % 2 == 0 ? "" : "2"});
  } else if (parser == "dumps" || parser == "npy" || parser == "interaction") {
    settle_dumps(read_raw_dump(stream), "input", {});
  } else if (parser == "lisp" && bytes.size() % 4 > 0) {
    read_lisp(std::move(stream), kLisps.at(bytes.size() % kLisps.size())).peek_all();
  } else if (parser == "code" && bytes.size() % 4 > 0) {
    read_code(std::move(stream), kCodes.at(bytes.size() % kCodes.size()), true).peek_all();
  } else {
    read_corpus(static_cast<Format>(parse_choice(parser, kFormats)), bytes);
  }
}

}  // namespace
}  // namespace wordlaws

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const char* const parser = (wordlaws::set_thread_count(1), std::getenv("WORDLAWS_FUZZ"));
  try {
    wordlaws::parse(parser != nullptr ? parser : "auto", {data, size});
  } catch (const wordlaws::Error&) {
    return 0;
  }
  return 0;
}
