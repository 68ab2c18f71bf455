#include "text/options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/parse.h"
#include "text/formats/format.h"
#include "text/refine.h"

namespace wordlaws {
namespace {

using Options = CorpusOptions;

auto if_format_takes(unsigned option) {
  return [option](const Options& /*options*/, const Format& format) { return (format.takes & option) != 0; };
}

CorpusOption word_flag(const std::string& name, bool WordOptions::* member, Format::WordOption needed, std::string help,
                       std::string details = "") {
  return {.name = name,
          .help = std::move(help),
          .details = std::move(details),
          .parse = [=](Options& options, std::string_view /*value*/) { options.words.*member = true; },
          .print = [=](const Options& options) { return options.words.*member ? "--" + name : ""; },
          .applies = if_format_takes(needed)};
}

CorpusOption count_option(const std::string& name, std::uint64_t Options::* member, std::uint64_t least,
                          std::uint64_t most, std::string help, std::string details = "") {
  return {.name = name,
          .metavar = "N",
          .help = std::move(help),
          .details = std::move(details),
          .parse = [=](Options& options, std::string_view value) { options.*member = parse_count(value, least, most); },
          .print =
              [=](const Options& options) {
                return options.*member > 0 ? fmt::format("--{} {}", name, options.*member) : "";
              }};
}

CorpusOption format_choice() {
  std::vector<std::string_view> names{"auto"};
  for (const Format* format : formats()) names.push_back(format->name);
  return {.name = "format",
          .metavar = "NAME",
          .help = fmt::format("Corpus format: {} (default: auto)", fmt::join(names, ", ")),
          .details = "With auto, each file is known by its content and its extension. See wordlaws-formats(7).",
          .words = names,
          .parse = [names](Options& options, std::string_view value) {
            const std::size_t place = parse_choice(value, names);
            options.input.format = place > 0 ? formats()[place - 1] : nullptr;
          }};
}

CorpusOption include_option() {
  return {.name = "include",
          .metavar = "GLOB",
          .help = "Read only these files of a directory",
          .details = "It matches a file's name, or if it has a slash its path within the directory.",
          .repeats = true,
          .parse = [](Options& options, std::string_view glob) { options.include.emplace_back(glob); }};
}

CorpusOption text_field_option() {
  return {
      .name = "text-field",
      .metavar = "NAME",
      .help = "The field of a record, or the element of XML, that holds the text",
      .details =
          "By default it is the one called text, content or body, or else the only one of prose. A nested "
          "field is written meta.title, and a table with no header has the fields 1, 2 and so on.",
      .parse = [](Options& options, std::string_view name) { options.text_field = name; },
      .print =
          [](const Options& options) { return options.text_field.empty() ? "" : "--text-field " + options.text_field; },
      .applies = if_format_takes(Format::kFields | Format::kElements)};
}

CorpusOption separator_option() {
  return {.name = "separator",
          .metavar = "ID",
          .help = "The token id that parts documents",
          .details = "It is not counted as a token.",
          .parse = [](Options& options, std::string_view id) { options.separator = parse_count(id); },
          .print =
              [](const Options& options) {
                return options.separator ? fmt::format("--separator {}", *options.separator) : "";
              },
          .applies = if_format_takes(Format::kSeparator)};
}

CorpusOption documents_option() {
  static constexpr std::array<std::string_view, 3> kNames{"files", "lines", "paragraphs"};
  return {
      .name = "documents",
      .metavar = "NAME",
      .help = "The documents of plain text: files, lines, paragraphs (default: files)",
      .words = {kNames.begin(), kNames.end()},
      .parse = [](Options& options,
                  std::string_view name) { options.documents = static_cast<Documents>(parse_choice(name, kNames)); },
      .print =
          [](const Options& options) {
            const std::string_view name = kNames.at(static_cast<std::size_t>(options.documents));
            return options.documents == Documents::kFiles ? "" : fmt::format("--documents {}", name);
          },
      .applies = if_format_takes(Format::kDocuments)};
}

CorpusOption unit_option() {
  return {.name = "unit",
          .metavar = "UNIT",
          .help = "What a token is: word, char or ngram:N (default: word)",
          .details = "A character is a grapheme cluster of a word. An n-gram is N successive words joined by ▁.",
          .words = {"word", "char"},
          .parse =
              [](Options& options, std::string_view unit) {
                if (unit.starts_with("ngram:")) {
                  options.ngram = parse_count(unit.substr(6), 1, 100);
                } else {
                  options.words.characters =
                      parse_choice(unit, std::array<std::string_view, 3>{"word", "char", "ngram:N"}) == 1;
                }
              },
          .print = [](const Options& options) -> std::string {
            if (options.words.characters) return "--unit char";
            return options.ngram > 1 ? fmt::format("--unit ngram:{}", options.ngram) : "";
          },
          .applies =
              [](const Options& options, const Format& format) {
                return !options.words.characters || (format.takes & Format::kCharacters) != 0;
              }};
}

CorpusOption locale_option() {
  return {
      .name = "locale",
      .metavar = "NAME",
      .help = "Lower case as this language does",
      .details = "With tr, I becomes ı.",
      .parse =
          [](Options& options, std::string_view name) {
            options.words.locale = name;
            if (!is_known_locale(options.words.locale))
              throw UsageError(in_quotes(name) + " is not a language's code, such as tr or lt");
          },
      .print =
          [](const Options& options) { return options.words.locale.empty() ? "" : "--locale " + options.words.locale; },
      .applies = if_format_takes(Format::kCase)};
}

CorpusOption mecab_option() {
  return {.name = "mecab",
          .help = "Split Japanese into morphemes with MeCab",
          .details = "It needs a UTF-8 dictionary (Debian: libmecab2 and mecab-ipadic-utf8).",
          .parse = [](Options& options, std::string_view /*value*/) { options.mecab = true; },
          .print = [](const Options& options) { return options.mecab ? "--mecab" : ""; },
          .applies = if_format_takes(Format::kSplitting)};
}

CorpusOption own_option(const Format& owner, const FormatOption& own) {
  const std::string name(own.name);
  std::string help = fmt::format("{}: {}", owner.name, own.help);
  if (!own.choices.empty()) help += fmt::format(": {} (default: {})", fmt::join(own.choices, ", "), own.choices[0]);
  return {.name = name,
          .metavar = std::string(own.metavar),
          .help = help,
          .words = own.choices,
          .repeats = own.is_list,
          .parse =
              [name, &own](Options& options, std::string_view value) {
                if (!own.choices.empty() && parse_choice(value, own.choices) == 0) return;
                const auto [entry, is_new] =
                    options.format_options.try_emplace(name, own.metavar.empty() ? "true" : value);
                if (!is_new && own.is_list) entry->second += fmt::format(",{}", value);
              },
          .print = [name, &own](const Options& options) -> std::string {
            if (!options.format_options.contains(name)) return "";
            return own.metavar.empty() ? "--" + name : fmt::format("--{} {}", name, options.format_option(name));
          },
          .applies = [&owner](const Options& /*options*/, const Format& format) { return &format == &owner; }};
}

std::vector<CorpusOption> make_corpus_options() {
  std::vector<CorpusOption> all{
      format_choice(),
      include_option(),
      text_field_option(),
      separator_option(),
      documents_option(),
      unit_option(),
      word_flag("keep-case", &WordOptions::keep_case, Format::kCase, "Do not put tokens in lower case"),
      locale_option(),
      word_flag("split-apostrophes", &WordOptions::split_apostrophes, Format::kApostrophes,
                "Make l'homme two tokens, l' and homme", "It cuts after each apostrophe within a word."),
      word_flag(
          "keep-last-apostrophe", &WordOptions::keep_last_apostrophe, Format::kSplitting,
          "Keep the apostrophe that ends a word",
          "It is a letter in languages such as Kʼicheʼ and Uzbek. A closing single quotation mark is then kept too."),
      word_flag("drop-numbers", &WordOptions::drop_numbers, Format::kNumbers, "Leave numbers out",
                "Those are tokens such as 42, 1,000, -1.5e3 and 0xFF, but not 3rd."),
      word_flag("keep-punctuation", &WordOptions::keep_punctuation, Format::kPunctuation,
                "Make tokens of punctuation and symbols too", "In code, that is brackets, commas and semicolons."),
      count_option("drop-repeats", &Options::repeat_length, 2, 10'000,
                   "Leave out passages of this many tokens or more that came before",
                   "They may have come in any file, as copied code has. This takes up to 32 bytes of memory a token."),
      count_option("first", &Options::first, 1, kNoLimit, "Take only so many tokens"),
      mecab_option(),
  };
  for (const Format* format : formats()) {
    for (const FormatOption& own : format->options) all.push_back(own_option(*format, own));
  }
  return all;
}

}  // namespace

const std::vector<CorpusOption>& corpus_options() {
  static const std::vector<CorpusOption> all = make_corpus_options();
  return all;
}

std::string_view CorpusOptions::format_option(std::string_view name) const {
  const auto found = format_options.find(name);
  return found != format_options.end() ? std::string_view(found->second) : "";
}

std::string CorpusOptions::describe() const {
  std::vector<std::string> given;
  if (!input.encoding.empty()) given.push_back("--encoding " + input.encoding);
  for (const CorpusOption& option : corpus_options()) {
    if (option.print) given.push_back(option.print(*this));
  }
  std::erase(given, "");
  return fmt::format("{}", fmt::join(given, " "));
}

void CorpusOptions::check() const {
  if (words.keep_case && !words.locale.empty()) throw UsageError("--locale has no effect with --keep-case");
  if (words.keep_last_apostrophe && mecab) throw UsageError("--keep-last-apostrophe has no effect with --mecab");
  for (const Format* each : formats()) {
    if (each->check != nullptr) each->check(*this);
  }
}

}  // namespace wordlaws
