// libFuzzer's entry for every parser of ours; WORDLAWS_FUZZ names which. An input may be read or refused with an Error.
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "core/parse.h"
#include "io/marks.h"
#include "io/numbers.h"
#include "io/output.h"
#include "language/dumps/reading.h"
#include "text/corpus_files.h"

namespace wordlaws {
namespace {

std::string path_holding(std::string_view bytes) {
  static const int file = memfd_create("input", 0);
  if (ftruncate(file, 0) != 0 || lseek(file, 0, SEEK_SET) != 0) std::abort();
  write_all(file, bytes, "input");
  return "/proc/self/fd/" + std::to_string(file);
}

// It is null for auto.
const Format* format_named(std::string_view name) {
  const auto found =
      std::find_if(formats().begin(), formats().end(), [&](const Format* each) { return each->name == name; });
  return found != formats().end() ? *found : nullptr;
}

void read_as(const Format* format, std::string_view bytes) {
  CorpusOptions options;
  options.input.paths = {path_holding(bytes)};
  options.input.format = format;
  options.input.takes_counts = true;
  if (bytes.size() % 2 == 1) {
    options.marks_documents = true;
    options.words.characters = options.words.drop_numbers =
        format == nullptr || (format->takes & Format::kCharacters) != 0;
    if (format != nullptr && !format->options.empty())
      options.format_options[std::string(format->options.back().name)] = "true";
  }
  CorpusFiles corpus(options);
  read_blocks<int>(
      corpus.input(), [](std::string_view, int&) {},
      [](std::string_view tokens, int&) {
        if (tokens.contains("\n\n")) std::abort();
        for (const std::string_view token : words_in(tokens)) {
          if (!is_mark(token) && valid_utf8_prefix(token) < token.size()) std::abort();
        }
      });
}

void read_in_dialect(std::string_view format, Stream stream, const char* extension) {
  CorpusOptions options;
  options.words.keep_punctuation = true;
  Tallies tallies;
  Opening file{{std::move(stream)}, extension, options, tallies, nullptr};
  format_named(format)->open(file).stream.peek_all();
}

void parse(std::string_view parser, const std::string& bytes) {
  constexpr std::array kLisps{".lisp", ".el", ".clj"};
  constexpr std::array kCodes{".c", ".py", ".js", ".rs", ".go"};
  constexpr std::array kColumns{"", "2", "b"};
  Stream stream = memory_stream("input", bytes);
  if (parser == "numbers") {
    read_numbers({{path_holding(bytes)}, kColumns.at(bytes.size() % kColumns.size()), NumberOptions::kIfPlain});
  } else if (parser == "dumps" || parser == "npy" || parser == "interaction") {
    settle_dumps(read_raw_dump(stream), "input", {});
  } else if (parser == "lisp" && bytes.size() % 4 > 0) {
    read_in_dialect(parser, std::move(stream), kLisps.at(bytes.size() % kLisps.size()));
  } else if (parser == "code" && bytes.size() % 4 > 0) {
    read_in_dialect(parser, std::move(stream), kCodes.at(bytes.size() % kCodes.size()));
  } else {
    read_as(format_named(parser), bytes);
  }
}

}  // namespace
}  // namespace wordlaws

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const char* const parser = std::getenv("WORDLAWS_FUZZ");
  try {
    wordlaws::parse(parser != nullptr ? parser : "auto", {data, size});
  } catch (const wordlaws::Error&) {
    return 0;
  }
  return 0;
}
