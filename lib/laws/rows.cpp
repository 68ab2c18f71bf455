#include "laws/rows.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "text/corpus_files.h"
#include "text/detect.h"
#include "text/icu_splitter.h"

namespace wordlaws {
namespace {

std::string name_of_files(std::span<const std::string> paths) { return fmt::format("{}", fmt::join(paths, ", ")); }

CorpusOptions options_for(const TextGroup& group, CorpusOptions options) {
  options.input.paths = group.paths;
  options.encodings = group.encodings;
  return options;
}

bool is_by_field(const StudyOptions& options) { return !options.by.empty() && options.manifest.empty(); }

}  // namespace

std::vector<TextGroup> take_groups(StudyOptions& options) {
  const std::vector<std::string> paths = std::exchange(options.corpus.input.paths, {});
  const auto is_reserved = [&](std::string_view key) {
    constexpr std::array kLabels{"short", "chunk", "file", "notes", "format", "token_options", "icu_version"};
    return is_law_key(key, options.laws) || std::ranges::contains(kLabels, key);
  };
  if (!options.manifest.empty()) return read_manifest(options.manifest, options.by, is_reserved);
  if (!options.each) return {{name_of_files(paths), paths}};
  std::vector<TextGroup> groups;
  for (const std::string& given : paths) {
    try {
      for (const std::string& path : list_files(options_for({"", {given}}, options.corpus), /*may_mix=*/true))
        groups.push_back({path, {path}});
    } catch (const std::runtime_error&) {
      groups.push_back({given, {given}});  // Reading it will report the fault.
    }
  }
  return groups;
}

std::vector<std::string> label_columns(const StudyOptions& options, const TextGroup& group, bool has_records) {
  std::vector<std::string> columns;
  if (options.corpus.first > 0 || options.chunk > 0) columns.emplace_back("short");
  if (options.chunk > 0) columns.emplace_back("chunk");
  if (has_records) columns.emplace_back("document");
  for (const auto& entry : group.carried) columns.push_back(entry.first);
  if (!options.manifest.empty() || !options.by.empty()) columns.emplace_back("group");
  if (options.has_rows()) columns.emplace_back("format");
  columns.emplace_back("file");
  return columns;
}

ReadGroup::ReadGroup(const TextGroup& group, const StudyOptions& options, bool is_alone)
    : group_(group), options_(options), is_alone_(is_alone), token_options_(options.corpus.describe()) {
  CorpusOptions reading = options_for(group, options.corpus);
  if (is_by_field(options)) reading.group_field = options.by;
  reading.reads_all_documents = is_by_field(options) || (options.each && options.chunk == 0);
  CorpusFiles files(std::move(reading));
  const bool is_rearranged = !options.nulls.empty() || options.tests_differences;
  corpus_ =
      std::make_shared<const Corpus>(read_corpus(files.input(), is_rearranged ? Keep::kOrderInMemory : Keep::kOrder));
  paths_ = files.input().paths;
  formats_ = files.format_names();
  if (!corpus_->has_order && (options.chunk > 0 || !options.nulls.empty() || options.tests_differences))
    throw Error(fmt::format("{}: {}, which --chunks, --null and --compare need", corpus_->name, kNoOrder));
  if (options.chunk > 0) {
    division_ = kByChunk;
  } else if (options.each && files.has_inner_documents() && corpus_->has_order) {
    division_ = kByRecord;
  } else if (is_by_field(options)) {
    division_ = kByValue;
  }
  divide();
}

void ReadGroup::divide() {
  const Corpus& corpus = *corpus_;
  const std::uint64_t tokens = corpus.census.tokens();
  for (std::uint64_t begin = 0; division_ == kByChunk && begin < tokens; begin += options_.chunk)
    parts_.push_back({{{begin, std::min(tokens, begin + options_.chunk)}}, parts_.size() + 1});
  if (division_ != kByRecord && division_ != kByValue) return;
  if (division_ == kByValue) parts_.resize(std::max<std::size_t>(1, corpus.labels.size()));
  for (std::size_t i = 0; i < corpus.document_starts.size(); ++i) {
    const std::size_t label = corpus.labels.empty() ? 0 : corpus.document_labels[i];
    Part& part = division_ == kByValue ? parts_[label] : parts_.emplace_back();
    part.stretches.push_back(corpus.document(i));
    part.number = i + 1;
    if (!corpus.labels.empty()) part.value = corpus.labels[label];
  }
  for (Part& part : parts_) keep_first(part.stretches, options_.corpus.first > 0 ? options_.corpus.first : tokens);
  std::erase_if(parts_, [](const Part& part) { return part.stretches.empty(); });
}

std::shared_ptr<const Corpus> ReadGroup::corpus_of(std::size_t row) const {
  if (division_ == kWhole) return corpus_;
  const auto part = std::make_shared<Corpus>(excerpt(*corpus_, parts_[row].stretches));
  part->name = name_of(row);
  return part;
}

std::string ReadGroup::name_of(std::size_t row) const {
  if (division_ == kWhole) return options_.has_rows() ? group_.name : corpus_->name;
  const Part& part = parts_[row];
  if (division_ == kByValue) return part.value.empty() ? "no " + options_.by : std::string(part.value);
  return fmt::format("{}{} {}", is_alone_ ? "" : group_.name + " ", division_ == kByChunk ? "chunk" : "document",
                     part.number);
}

// Each of many rows names only the first and the last of its own files, so that a long list is not repeated.
std::string ReadGroup::files_of(std::size_t row) const {
  if (division_ == kWhole || group_.paths.size() == 1) return name_of_files(group_.paths);
  const auto& starts = corpus_->file_starts;
  const auto file_at = [&](std::uint64_t place) {
    return static_cast<std::size_t>(std::upper_bound(starts.begin(), starts.end(), place) - starts.begin()) - 1;
  };
  const std::size_t first = file_at(parts_[row].stretches.front().begin),
                    last = file_at(parts_[row].stretches.back().end - 1);
  return last - first < 2 ? name_of_files({&paths_[first], last - first + 1}) : paths_[first] + ", …, " + paths_[last];
}

void ReadGroup::label(std::size_t row, Summary& summary) const {
  if (division_ == kByChunk || division_ == kByRecord)
    summary.set(division_ == kByChunk ? "chunk" : "document", parts_[row].number);
  if (const std::uint64_t wanted = options_.chunk > 0 ? options_.chunk : options_.corpus.first; wanted > 0)
    summary.set("short", summary.get("tokens").count() < wanted);
  for (const auto& [name, value] : group_.carried) summary.set(name, value);
  if (!options_.manifest.empty()) summary.set("group", group_.name);
  if (is_by_field(options_))
    summary.set("group", parts_[row].value.empty() ? Json() : Json(std::string(parts_[row].value)));
  summary.set("format", formats_);
  summary.set("token_options", token_options_);
  summary.set("icu_version", icu_version());
  summary.set("file", files_of(row));
}

}  // namespace wordlaws
