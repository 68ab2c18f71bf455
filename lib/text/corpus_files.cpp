#include "text/corpus_files.h"

#include <fmt/format.h>

#include <set>

#include "core/context.h"
#include "text/detect.h"

namespace wordlaws {
namespace {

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
  const Format& format = options_.format != nullptr ? *options_.format : detect_format(stream, path);
  if (!format.may_be_binary) refuse_binary(stream, /*allow_nul=*/options_.format != nullptr);
  if (options_.format != nullptr || &format != &text_format() || !options_.detect_tokens) return format;
  refuse_results(stream, options_.input);
  return has_one_token_a_line(stream) ? token_format() : format;
}

OpenFile CorpusFiles::open(const std::string& path) {
  TextStream text = open_text(path, encoding_of(path, options_));
  const std::string name = text.stream.name();
  const Format& format = format_of(text.stream, path);
  formats_.push_back(&format);
  if (formats_.size() == files_.paths.size()) check_options_apply();
  const bool is_found = options_.format == nullptr && !options_.input.tokens;
  if (is_found && &format == &token_format()) {
    announce(name, format, ": one token a line, so taken as tokens; --format text would split it into words");
  } else if (is_found && &format != &text_format()) {
    announce(name, format, "");
  }
  const auto reclassify = [this, name](const Format& found, std::string_view detail) {
    formats_.back() = &found;
    announce(name, found, detail);
  };
  Opening file{std::move(text), known_extension(path), options_, tallies_[&format], reclassify};
  return format.open(file);
}

// A directory may have thousands of files.
void CorpusFiles::announce(const std::string& name, const Format& format, std::string_view detail) {
  constexpr int kMostNamed = 5;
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
