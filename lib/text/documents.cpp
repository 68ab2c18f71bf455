#include "text/documents.h"

#include <fmt/format.h>

#include <atomic>

#include "core/context.h"
#include "core/parse.h"
#include "io/lines.h"
#include "io/marks.h"

namespace wordlaws {
namespace {

constexpr char kLabelEnd = '\xFE', kFrameEnd = '\xFF';

// Returns the place of the last blank line that has a line before it, or 0.
std::size_t before_last_blank_line(std::string_view text) {
  for (std::size_t end = text.find_last_of("\r\n"); end != std::string_view::npos && end > 0;) {
    const std::size_t last_word = text.find_last_not_of(" \t\r\n", end);
    if (last_word == std::string_view::npos) return end;
    if (count_line_ends(text.substr(last_word, end + 1 - last_word)) > 1) return end;
    end = text.find_last_of("\r\n", last_word);
  }
  return 0;
}

void split_lines(std::string_view block, bool by_paragraph, DocumentWriter& writer) {
  bool is_open = false;
  while (!block.empty()) {
    const std::string_view line = take_line(block);
    const bool is_blank = trimmed(line).empty();
    if (!is_blank && !is_open) writer.begin("");
    if (!is_blank) writer.add_text(line);
    is_open = by_paragraph && !is_blank;
  }
}

}  // namespace

void DocumentWriter::begin(std::string_view label) {
  if (marks_) append_mark(out_, Mark::kDocument, label);
}

void DocumentWriter::add_text(std::string_view text) {
  if (!split_) return write_line(text, out_);
  split_(text, out_);
}

void DocumentWriter::add_id(std::int64_t id) {
  const fmt::format_int digits(id);
  write_line({digits.data(), digits.size()}, out_);
}

OpenFile open_documents(Stream stream, std::size_t (*last_cut)(std::string_view), Tokenizer split,
                        DocumentSplitter documents, const CorpusOptions& options) {
  const auto tokenize = [&options, split = std::move(split), documents = std::move(documents)](std::string_view block,
                                                                                               Bytes& out) {
    DocumentWriter writer(options, split, out);
    documents(block, writer);
  };
  return {.stream = std::move(stream), .last_cut = last_cut, .tokenize = tokenize, .longest_record = kLongestRecord};
}

OpenFile with_documents(OpenFile file, const CorpusOptions& options) {
  if (options.documents == Documents::kFiles) return file;
  const bool by_paragraph = options.documents == Documents::kParagraphs;
  OpenFile divided = open_documents(
      std::move(file.stream), by_paragraph ? before_last_blank_line : after_last_line, file.tokenize,
      [=](std::string_view block, DocumentWriter& writer) { split_lines(block, by_paragraph, writer); }, options);
  divided.check = file.check;
  return divided;
}

std::size_t after_last_line(std::string_view text) {
  const std::size_t feed = text.rfind('\n');
  return (feed != std::string_view::npos ? feed : text.rfind('\r')) + 1;
}

void append_frame(Bytes& out, std::string_view label, std::string_view body) {
  out.append(label);
  out.push_back(kLabelEnd);
  out.append(body);
  out.push_back(kFrameEnd);
}

std::size_t after_last_frame(std::string_view text) { return text.rfind(kFrameEnd) + 1; }

void for_each_frame(std::string_view block, const std::function<void(std::string_view, std::string_view)>& take) {
  for (std::size_t end = 0; (end = block.find(kFrameEnd)) != std::string_view::npos; block.remove_prefix(end + 1)) {
    const std::size_t label_end = block.substr(0, end).find(kLabelEnd);
    take(block.substr(0, label_end), block.substr(label_end + 1, end - label_end - 1));
  }
}

void EmptyRecords::add() const { ++std::atomic_ref(*count_); }

void EmptyRecords::report(const std::string& corpus, const CorpusOptions& /*options*/, const Tallies& tallies,
                          bool /*is_cut_short*/) {
  const auto found = tallies.find("empty");
  if (found == tallies.end() || found->second == 0) return;
  note(fmt::format("{}: {} {} no text", corpus, found->second, found->second == 1 ? "record has" : "records have"));
}

}  // namespace wordlaws
