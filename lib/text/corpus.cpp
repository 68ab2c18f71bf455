#include "text/corpus.h"

#include <fmt/format.h>

#include "core/notify.h"
#include "io/encoding.h"
#include "io/output.h"
#include "text/char_context.h"
#include "text/detect.h"
#include "text/gutenberg.h"
#include "text/mecab.h"
#include "text/refine.h"
#include "text/words.h"

namespace wordlaws {
namespace {

std::string_view name_of(Format format) { return kFormatNames.at(static_cast<std::size_t>(format)); }

const std::string& encoding_of(const std::string& path, const CorpusOptions& options) {
  // The file's own, or that of the nearest directory above it, listed with or without its last slash.
  for (std::size_t size = path.size(); size > 0 && !options.encodings.empty(); --size) {
    if (size < path.size() && path[size] != '/' && path[size - 1] != '/') continue;
    if (const auto found = options.encodings.find(path.substr(0, size)); found != options.encodings.end())
      return found->second;
  }
  return options.input.encoding;
}

// The splitter does the usual case itself; anything more is a second pass.
Tokenizer word_splitter(const WordOptions& words, bool mecab) {
  const SplitOptions split{words.keep_case || !words.locale.empty(), words.keep_punctuation};
  if (!mecab && !words.characters && !words.drop_numbers && !words.split_apostrophes && words.locale.empty()) {
    return [split](std::string_view text, Bytes& out) { split_words(text, out, split); };
  }
  WordOptions rest = words;
  rest.keep_case = words.keep_case || (!mecab && words.locale.empty());
  return [=](std::string_view text, Bytes& out) {
    thread_local Bytes tokens;
    tokens.clear();
    mecab ? split_morphemes(text, split.keep_punctuation, tokens) : split_words(text, tokens, split);
    refine_tokens(tokens.view(), rest, Format::kText, out);
  };
}

}  // namespace

Corpus::Corpus(CorpusOptions options) : options_(std::move(options)), files_{list_files(options_), nullptr} {
  files_.on_end = [this] { account_for_speakers(); };
  files_.open = [this](const std::string& path) {
    return sequencer_.is_done() ? OpenFile{memory_stream(path, "")} : sequencer_.apply(open(path));
  };
}

OpenFile Corpus::open(const std::string& path) {
  TextStream text = open_text(path, encoding_of(path, options_));
  Stream& stream = text.stream;
  const bool is_auto = options_.format == Format::kAuto && !options_.input.tokens;
  Format format = options_.input.tokens ? Format::kTokens : is_auto ? detect_format(stream, path) : options_.format;
  if (format != Format::kMidi && format != Format::kTokens) refuse_binary(stream, /*allow_nul=*/!is_auto);
  if (is_auto && format == Format::kText && options_.detect_tokens) {
    refuse_own_output(stream);
    if (has_one_token_a_line(stream)) format = Format::kTokens;
  }
  formats_.push_back(format);
  if (formats_.size() == files_.paths.size()) check_options_apply();
  if (is_auto && format != Format::kText)
    announce(stream.name(), format,
             format == Format::kTokens
                 ? ": one token a line, so taken as tokens; --format text would split it into words"
                 : "");
  const bool punctuation = options_.words.keep_punctuation;
  const auto tokens = [&](Stream read) { return OpenFile{std::move(read), after_last_space, refiner(format)}; };
  switch (format) {
    case Format::kChat:
      return tokens(read_chat(std::move(stream), options_.chat, speakers_));
    case Format::kConllu:
      return tokens(read_conllu(std::move(stream), options_.conllu, punctuation));
    case Format::kLisp:
      return tokens(read_lisp(std::move(stream), known_extension(path)));
    case Format::kCode:
      return tokens(read_code(std::move(stream), known_extension(path), punctuation));
    case Format::kMidi:
      return {read_midi(std::move(stream), options_.midi)};
    case Format::kTokens:
      return {std::move(stream)};
    default:
      return open_prose(std::move(text), format);
  }
}

OpenFile Corpus::open_prose(TextStream text, Format format) {
  const std::string name = text.stream.name();
  const auto words = [&](Stream stream) {
    return OpenFile{std::move(stream), options_.mecab ? last_sentence_cut : last_word_cut,
                    word_splitter(options_.words, options_.mecab)};
  };
  if (format == Format::kAozora) return words(read_aozora(decoded_unless_utf8(std::move(text), "shift_jis")));
  if (options_.format == Format::kText) return words(std::move(text.stream));
  // A footer may come without a header, so under kAuto every text is watched for boilerplate.
  const auto found = [this, name](std::string_view detail) {
    if (std::exchange(formats_.back(), Format::kGutenberg) == Format::kText) announce(name, Format::kGutenberg, detail);
  };
  Stream body =
      without_gutenberg_boilerplate(std::move(text), [found] { found(": header, credits and licence left out"); });
  if (is_plainly_wrapped(body)) found(": wrapped lines joined");
  return words(formats_.back() == Format::kGutenberg ? unwrapped(std::move(body)) : std::move(body));
}

Tokenizer Corpus::refiner(Format format) const {
  WordOptions words = options_.words;
  words.keep_case = words.keep_case || format == Format::kCode ||
                    (format == Format::kConllu && options_.conllu.field == ConlluOptions::kUpos);
  return [words, format](std::string_view tokens, Bytes& out) { refine_tokens(tokens, words, format, out); };
}

// A directory may have thousands of files.
void Corpus::announce(const std::string& name, Format format, std::string_view detail) {
  constexpr int kMostNamed = 5;
  if (options_.quiet) return;
  const int count = ++announcements_[format];
  if (count <= kMostNamed) note(fmt::format("{}: format {}{}", name, name_of(format), detail));
  if (count == kMostNamed + 1) note(fmt::format("more files are of format {}", name_of(format)));
}

void Corpus::check_options_apply() const {
  using enum Format;
  const auto require = [&](bool given, std::string_view option, std::initializer_list<Format> formats) {
    if (given &&
        std::find_first_of(formats_.begin(), formats_.end(), formats.begin(), formats.end()) == formats_.end()) {
      throw UsageError(fmt::format("{} has no effect on format {}", option, this->formats()));
    }
  };
  const auto& [keep_case, keep_punctuation, split_apostrophes, drop_numbers, characters, locale] = options_.words;
  require(!options_.chat.speakers.empty(), "--speaker", {kChat});
  require(options_.chat.drop_retraced, "--drop-retraced", {kChat});
  require(options_.conllu.surface, "--surface", {kConllu});
  require(options_.conllu.field != ConlluOptions::kForm, "--field", {kConllu});
  require(options_.midi.pitch_only, "--pitch-only", {kMidi});
  require(options_.midi.time_order, "--time-order", {kMidi});
  require(options_.midi.drums, "--drums", {kMidi});
  require(options_.mecab, "--mecab", {kText, kGutenberg, kAozora});
  require(keep_case, "--keep-case", {kText, kGutenberg, kAozora, kChat, kConllu, kLisp});
  require(!locale.empty(), "--locale", {kText, kGutenberg, kAozora, kChat, kConllu, kLisp});
  require(keep_punctuation, "--keep-punctuation", {kText, kGutenberg, kAozora, kConllu, kCode});
  require(split_apostrophes, "--split-apostrophes", {kText, kGutenberg, kAozora, kChat, kConllu});
  require(drop_numbers, "--drop-numbers", {kText, kGutenberg, kAozora, kChat, kConllu, kLisp, kCode});
  require(characters, "--unit char", {kText, kGutenberg, kAozora, kChat, kConllu, kLisp, kCode});
}

void Corpus::account_for_speakers() const {
  double total = 0;
  for (const auto& entry : speakers_) total += static_cast<double>(entry.second);
  std::vector<std::string> shares;
  for (const auto& [speaker, count] : speakers_)
    shares.push_back(fmt::format("{} {:.1f}%", speaker, 100 * static_cast<double>(count) / std::max(1.0, total)));
  for (const std::string& speaker : options_.chat.speakers) {
    if (!speakers_.contains(speaker) && !sequencer_.is_done())
      throw Error(fmt::format("{}: nobody called {} speaks; the speakers are {}", files_.name(), in_quotes(speaker),
                              fmt::join(shares, ", ")));
  }
  if (options_.chat.speakers.empty() && shares.size() > 1)
    note(fmt::format("took the words of all speakers: {}; choose with --speaker", fmt::join(shares, ", ")));
}

std::string Corpus::formats() const {
  std::set<std::string_view> names;
  for (const Format format : formats_) names.insert(name_of(format));
  return fmt::format("{}", fmt::join(names, ","));
}

void print_tokens(const CorpusOptions& options) {
  struct Nothing {};
  Corpus corpus(options);
  bool any = false;
  read_blocks<Nothing>(
      corpus.input(), [](std::string_view, Nothing&) {},
      [&](std::string_view tokens, Nothing&) {
        write_stdout(tokens);
        any = any || !tokens.empty();
      });
  if (!any) note(corpus.input().name() + ": no tokens");
}

}  // namespace wordlaws
