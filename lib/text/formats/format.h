// The table of corpus formats. Each has a file here that describes it whole: how it is known, its options, and its
// reader, which throws Error, with the place, at a truncated or malformed file. wordlaws-formats(7) says what each
// keeps.
#pragma once

#include <map>
#include <span>

#include "io/encoding.h"
#include "io/lines.h"
#include "text/options.h"

namespace wordlaws {

// This is an option that only one format has. Its reader finds the value in CorpusOptions::format_option.
struct FormatOption {
  std::string_view name;
  std::string_view metavar{};  // A flag has none.
  std::string_view help;
  std::vector<std::string_view> choices{};  // The first is the default.
  bool is_list = false;                     // Its values are then joined by commas.
};

// Counts that a format keeps from one file of a corpus to the next.
using Tallies = std::map<std::string, std::uint64_t, std::less<>>;

// This is a file that is about to be read. All but its text last as long as the corpus does.
struct Opening {
  TextStream text;
  std::string extension;  // It is as known_extension gives it.
  const CorpusOptions& options;
  Tallies& tallies;
  // A reader that finds the file to be of another format calls this, with words to follow that format's name.
  std::function<void(const Format& found, std::string_view detail)> reclassify;
  std::string detail{};  // A reader may set it while it opens the file, to say what it takes.
};

inline constexpr std::size_t kHeadLines = 50;

// A file is recognised by this.
struct Head {
  std::string_view bytes;               // These are its first kHeadSize.
  std::vector<std::string_view> lines;  // These are its first kHeadLines that are not blank.
  std::string extension;
};

// This says how well a file's beginning shows a format. The strongest wins, and among equals the first in the table.
enum class Evidence { kNone, kMention, kShape, kFirstLine, kExtension, kSignature };

struct Format {
  // These are the general options that may have an effect on it.
  enum WordOption : unsigned {
    kCase = 1,
    kPunctuation = 2,
    kApostrophes = 4,
    kNumbers = 8,
    kCharacters = 16,
    kSplitting = 32,  // Its words are split from prose.
    kAll = 63,        // These are all that concern words.
    kFields = 64,
    kElements = 128,
    kSeparator = 256,
    kDocuments = 512,
  };

  std::string_view name;
  std::string_view extensions{};                 // Each is followed by a space.
  bool (*confirms)(const Head& head) = nullptr;  // If it is not null, an extension counts only if this agrees.
  Evidence (*recognise)(const Head& head) = nullptr;
  bool may_be_binary = false;
  bool is_tokens = false;  // Its tokens stand as they are, so the programs that read tokens read it too.
  unsigned takes = 0;
  std::vector<FormatOption> options{};
  void (*check)(const CorpusOptions& options) = nullptr;  // It throws UsageError if its options cannot go together.
  OpenFile (*open)(Opening& file);
  // It is called after the last file, or after the last that was needed if `is_cut_short`.
  void (*finish)(const std::string& corpus, const CorpusOptions& options, const Tallies& tallies,
                 bool is_cut_short) = nullptr;
};

// Returns those that a user can name.
std::span<const Format* const> formats();

// These are what a file is if nothing else, and what it is if it holds tokens already.
const Format& text_format();
const Format& token_format();

using FormatMaker = const Format&();
FormatMaker gutenberg_format, aozora_format, chat_format, conllu_format, lisp_format, code_format, midi_format,
    jsonl_format, json_format, counts_format, vertical_format, tagged_format, tsv_format, csv_format, html_format,
    xml_format, epub_format, srt_format, vtt_format, ids_format, u16_format, u32_format;

}  // namespace wordlaws
