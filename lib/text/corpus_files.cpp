#include "text/corpus_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "core/context.h"
#include "io/binary.h"
#include "text/detect.h"

namespace wordlaws {
namespace {

// A directory may have thousands of files, so only so many of each format are announced.
constexpr int kMostNamed = 5;

const std::string& encoding_of(const std::string& path, const CorpusOptions& options) {
  // It is the file's own, or that of the nearest directory above it, listed with or without its last slash.
  for (std::size_t size = path.size(); size > 0 && !options.encodings.empty(); --size) {
    if (size < path.size() && path[size] != '/' && path[size - 1] != '/') continue;
    if (const auto found = options.encodings.find(path.substr(0, size)); found != options.encodings.end())
      return found->second;
  }
  return options.input.encoding;
}

}  // namespace

CorpusFiles::CorpusFiles(CorpusOptions options) : options_(std::move(options)), files_{list_files(options_), nullptr} {
  files_.on_end = [this] { finish(); };
  files_.open = [this](const std::string& path) {
    return sequencer_.is_done() ? OpenFile{memory_stream(path, "")} : sequencer_.apply(open(path));
  };
}

const Format& CorpusFiles::format_of(Stream& stream, const std::string& path) const {
  if (options_.input.tokens) return token_format();
  const bool is_named = options_.input.format != nullptr, wants_tokens = options_.expected == Expected::kTokens;
  // An extension says nothing of the tokens that were made from a file.
  const Format& format =
      is_named ? *options_.input.format : detect_format(stream.peek(kHeadSize), wants_tokens ? "" : path);
  if (!format.may_be_binary || (wants_tokens && !format.is_tokens)) refuse_binary(stream, /*allow_nul=*/is_named);
  if (is_named) return format;
  if (&format == &text_format()) refuse_unread_text(stream);
  if (options_.expected == Expected::kText) return format;
  if (&format != &counts_format()) refuse_results(stream, options_.input);
  if (format.is_tokens) return format;
  if (options_.expected == Expected::kEither)
    return &format == &text_format() && has_one_token_a_line(stream) ? token_format() : format;
  const bool is_prose = looks_like_prose(stream);
  // Tokens may mention what Aozora Bunko's files do.
  if (!is_prose && (&format == &text_format() || &format == &aozora_format())) return token_format();
  if (!wants_tokens) return format;
  throw Error(fmt::format(
      "{}: this looks like {}, not tokens; pipe it through tokenize, or insist with --tokens", stream.name(),
      &format == &text_format() ? "prose or a raw corpus" : fmt::format("a raw corpus of format {}", format.name)));
}

OpenFile CorpusFiles::open(const std::string& path) {
  // Raw ids may begin with any bytes, those of a byte-order mark among them.
  const bool is_raw = options_.input.format != nullptr && options_.input.format->may_be_binary;
  TextStream text = is_raw ? TextStream{open_stream(path)} : open_text(path, encoding_of(path, options_));
  const std::string name = text.stream.name();
  const Format& format = format_of(text.stream, path);
  formats_.push_back(&format);
  const bool has_fields = (format.takes & Format::kFields) != 0;
  if (!options_.group_field.empty() && !has_fields)
    throw Error(fmt::format("{}: format {} has no fields for --by; name the files in a --manifest", name, format.name));
  has_inner_documents_ =
      has_inner_documents_ || has_fields || options_.documents != Documents::kFiles || options_.separator;
  if (has_inner_documents_ && options_.reads_all_documents) options_.first = 0;
  if (formats_.size() == files_.paths.size()) check_options_apply();
  const auto reclassify = [this, name](const Format& found, std::string_view detail) {
    if (std::exchange(formats_.back(), &found) != &found) return announce(name, found, detail);
    if (announcements_[&found] <= kMostNamed && !options_.quiet) note(name + std::string(detail));
  };
  Opening file{std::move(text), known_extension(path), options_, tallies_[&format], reclassify};
  if (&format == &token_format())
    file.detail = ": one token a line, so taken as tokens; --format text would split it into words";
  OpenFile opened = format.open(file);
  const bool expects_tokens = options_.expected == Expected::kTokens || options_.expected == Expected::kRatherTokens,
             is_expected = &format == (expects_tokens ? &token_format() : &text_format());
  if (options_.input.format == nullptr && !options_.input.tokens && !is_expected) announce(name, format, file.detail);
  return opened;
}

void CorpusFiles::announce(const std::string& name, const Format& format, std::string_view detail) {
  if (options_.quiet) return;
  const int count = ++announcements_[&format];
  if (count <= kMostNamed) note(fmt::format("{}: format {}{}", name, format.name, detail));
  if (count == kMostNamed + 1) note(fmt::format("more files are of format {}", format.name));
}

void CorpusFiles::check_options_apply() const {
  for (const CorpusOption& option : corpus_options()) {
    if (!option.applies || option.print(options_).empty()) continue;
    if (std::any_of(formats_.begin(), formats_.end(),
                    [&](const Format* format) { return option.applies(options_, *format); }))
      continue;
    // --unit has an effect with other values.
    const std::string given = option.name == "unit" ? option.print(options_) : "--" + option.name;
    throw UsageError(fmt::format("{} has no effect on format {}", given, format_names()));
  }
}

void CorpusFiles::finish() {
  for (const Format* format : formats()) {
    if (format->finish != nullptr) format->finish(files_.name(), options_, tallies_[format], sequencer_.is_done());
  }
}

std::string CorpusFiles::format_names() const {
  std::set<std::string_view> names;
  for (const Format* format : formats_) names.insert(format->name);
  return fmt::format("{}", fmt::join(names, ","));
}

Input token_input(const InputOptions& options) {
  CorpusOptions corpus;
  corpus.input = options;
  corpus.expected = Expected::kTokens;
  const auto files = std::make_shared<CorpusFiles>(std::move(corpus));
  Input input = files->input();
  input.open = [files](const std::string& path) { return files->input().open(path); };
  return input;
}

void write_tokens(const CorpusOptions& options, const Sink& sink) {
  struct Nothing {};
  CorpusFiles files(options);
  bool any = false;
  read_blocks<Nothing>(
      files.input(), [](std::string_view, Nothing&) {},
      [&](std::string_view tokens, Nothing&) {
        sink(tokens);
        any = any || !tokens.empty();
      });
  if (!any) note(files.input().name() + ": no tokens");
}

}  // namespace wordlaws
