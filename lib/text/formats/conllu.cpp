// Universal Dependencies treebanks.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/parse.h"
#include "io/line_filter.h"
#include "text/formats/format.h"
#include "text/refine.h"

namespace wordlaws {
namespace {

constexpr std::string_view kColumnsLine = "# global.columns";

class ConlluReader : public LineFilter {
 public:
  ConlluReader(Stream stream, const CorpusOptions& options)
      : LineFilter(std::move(stream)),
        field_(column_named(options.format_option("field"))),
        takes_surface_(options.format_options.contains("surface")),
        keep_punctuation_(options.words.keep_punctuation) {}

 private:
  enum Column { kId, kForm, kLemma, kUpos, kHead = 6, kColumns = 10 };
  static constexpr std::array<std::string_view, kColumns> kNames{"ID",    "FORM", "LEMMA",  "UPOS", "XPOS",
                                                                 "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"};

  static Column column_named(std::string_view field) {
    if (field.empty()) return kForm;
    return field == "lemma" ? kLemma : kUpos;
  }

  void take_line(std::string_view line, Bytes& out) override {
    if (line.starts_with(kColumnsLine)) return take_columns(line.substr(line.find('=') + 1));
    // Without IDs, # may be a word.
    if (trimmed(line).empty() || (line[0] == '#' && (has_ids() || !line.contains('\t')))) return;
    const auto fields = fields_of(line);
    if (!has_ids()) return write_word(fields, out);
    std::string_view id = fields[kId], head = fields[kHead];
    const std::uint64_t number = take_number(id);
    if (id.starts_with('.')) return;  // This is an empty node.
    if (number == 1 && last_word_ > 0) end_sentence();
    if (number != last_word_ + 1)
      throw fault(fmt::format("the ID {} does not follow {}", in_quotes(fields[kId]), last_word_));
    if (id.starts_with('-')) {
      id.remove_prefix(1);
      covered_ = take_number(id);
      if (takes_surface_) append_token(out, fields[kForm]);
      return;
    }
    last_word_ = number;
    last_head_ = std::max(last_head_, take_number(head));
    if (!takes_surface_ || number > covered_) write_word(fields, out);
  }

  // spaCy makes tokens of spare white space.
  void write_word(const std::array<std::string_view, kColumns>& fields, Bytes& out) {
    const std::string_view value = fields[field_];
    if ((fields[kUpos] == "PUNCT" && !keep_punctuation_) || fields[kUpos] == "SPACE" || trimmed(value).empty()) return;
    if (field_ == kUpos && value == "_") throw fault("the word has no part of speech");
    // A few words lack a lemma in any treebank.
    blanks_ = value == "_" && field_ != kUpos ? blanks_ + 1 : 0;
    if (blanks_ == 10 && field_ == kLemma) throw fault("ten words in a row have no lemma");
    if (blanks_ == 10)
      throw fault(
          "ten words in a row have no form, as in a treebank whose text was removed; restore that, or use --field "
          "upos");
    append_token(out, value);
  }

  void take_end(Bytes& /*out*/) override { end_sentence(); }

  // CoNLL-U Plus names its columns. Those that are not CoNLL-U's own go to a place past the last.
  void take_columns(std::string_view names) {
    places_.clear();
    for (const std::string_view name : words_in(names))
      places_.push_back(static_cast<std::size_t>(std::find(kNames.begin(), kNames.end(), name) - kNames.begin()));
    if (!std::ranges::contains(places_, field_))
      throw fault(fmt::format("the file has no column {}; see --field", kNames.at(field_)));
  }
  bool has_ids() const { return std::ranges::contains(places_, kId); }

  void end_sentence() {
    if (std::max(last_head_, covered_) > last_word_)
      throw fault("a sentence ends before a word that it refers to, so it is truncated");
    last_word_ = last_head_ = covered_ = 0;
  }

  std::array<std::string_view, kColumns> fields_of(std::string_view line) const {
    std::array<std::string_view, kColumns> fields;
    fields.fill("_");
    std::size_t count = 0;
    for (const char *begin = line.begin(), *end = begin; begin <= line.end(); begin = end + 1, ++count) {
      end = std::find(begin, line.end(), '\t');
      if (count < places_.size() && places_[count] < kColumns) fields[places_[count]] = {begin, end};
    }
    if (count != places_.size())
      throw fault(fmt::format("{} fields, where CoNLL-U has {} between tabs", count, places_.size()));
    if (fields[kForm].empty() || fields[kLemma].empty() || fields[kUpos].empty()) throw fault("an empty field");
    return fields;
  }

  // Returns 0 if there is none.
  static std::uint64_t take_number(std::string_view& text) {
    std::uint64_t number = 0;
    text.remove_prefix(
        static_cast<std::size_t>(std::from_chars(text.data(), text.data() + text.size(), number).ptr - text.data()));
    return number;
  }

  std::vector<std::size_t> places_{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};  // They say which Column each field is.
  Column field_;
  bool takes_surface_;
  bool keep_punctuation_;
  int blanks_ = 0;
  std::uint64_t last_word_ = 0, last_head_ = 0, covered_ = 0;  // `covered_` is the last word of a multiword token.
};

// It names its columns, or its first line that is no comment has ten fields, and the ID 1.
bool begins_as_conllu(std::string_view head) {
  while (!(head = trimmed(head)).empty()) {
    const std::string_view line = head.substr(0, head.find_first_of("\r\n"));
    if (line.starts_with(kColumnsLine)) return true;
    if (line[0] != '#')
      return (line.starts_with("1\t") || line.starts_with("1-") || line.starts_with("0.")) &&
             std::count(line.begin(), line.end(), '\t') == 9;
    head.remove_prefix(line.size());
  }
  return false;
}

Evidence recognise_conllu(const Head& head) {
  return begins_as_conllu(head.bytes) ? Evidence::kFirstLine : Evidence::kNone;
}

void check_conllu_options(const CorpusOptions& options) {
  if (options.format_options.contains("surface") && options.format_options.contains("field"))
    throw UsageError("--surface tokens have no lemma or part of speech");
}

OpenFile open_conllu(Opening& file) {
  WordOptions words = file.options.words;
  if (file.options.format_option("field") == "upos") words.keep_case = true;
  return refined(filtered<ConlluReader>(std::move(file.text.stream), file.options), words);
}

}  // namespace

const Format& conllu_format() {
  static const Format format{
      .name = "conllu",
      .extensions = ".conllu .conllup ",
      .recognise = recognise_conllu,
      .takes = Format::kAll & ~Format::kSplitting,
      .options = {{.name = "field", .metavar = "NAME", .help = "the column", .choices = {"form", "lemma", "upos"}},
                  {.name = "surface", .help = "tokens as written, not syntactic words"}},
      .check = check_conllu_options,
      .open = open_conllu};
  return format;
}

}  // namespace wordlaws
