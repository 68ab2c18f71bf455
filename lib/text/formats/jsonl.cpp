// JSON Lines: a record on each line.
#include "core/parse.h"
#include "text/formats/json_record.h"
#include "text/formats/prose.h"

namespace wordlaws {
namespace {

std::string_view record_on(std::string_view line) {
  return trimmed(line.starts_with("\uFEFF") ? line.substr(3) : line);
}

FieldSurvey survey_of(Stream& stream) {
  std::size_t size = std::size_t{1} << 20;
  while (size < kLongestRecord && stream.peek(size).size() == size && after_last_line(stream.peek(size)) == 0)
    size *= 2;
  FieldSurvey survey;
  std::string_view text = stream.peek(size);
  for (std::size_t i = 0; i < kSampledRecords && !text.empty(); ++i)
    survey_json(record_on(take_line(text)), "", survey);
  return survey;
}

// A file of one line may as well be any JSON, which that format reads.
Evidence recognise_jsonl(const Head& head) {
  if (head.lines.size() < 2) return Evidence::kNone;
  const std::string_view first = trimmed(head.lines[0]), second = trimmed(head.lines[1]);
  const bool is_object = first.starts_with('{') && trimmed(first.substr(1)).starts_with('"') && first.contains(':');
  const bool is_list = first.starts_with('[') && first.size() > 2 && second.starts_with('[') && has_json_syntax(second);
  if (!(is_object || is_list) || json_value_size(first) != first.size() || !has_json_syntax(first))
    return Evidence::kNone;
  return Evidence::kSignature;
}

// An array may be saved under this extension too.
bool confirms_jsonl(const Head& head) {
  return head.lines.size() < 2 ? !trimmed(head.bytes).starts_with('[')
                               : json_value_size(trimmed(head.lines[0])) != std::string_view::npos;
}

OpenFile open_jsonl(Opening& file) {
  Stream& stream = file.text.stream;
  const FieldSurvey survey = survey_of(stream);
  // If no record can be parsed, the first will say why.
  const Field field =
      survey.is_empty() ? Field() : with_file_name(stream, [&] { return survey.choose_for(file.options); });
  file.detail = field.detail(file.options);
  const auto records =
      std::make_shared<const JsonRecords>(JsonRecords{field, survey, file.options, EmptyRecords(file.tallies)});
  const auto split = [records](std::string_view block, DocumentWriter& writer) {
    while (!block.empty()) {
      if (const std::string_view record = record_on(take_line(block)); !record.empty())
        records->write(record, "", writer);
    }
  };
  return open_documents(std::move(stream), after_last_line, word_splitter(file.options), split, file.options);
}

}  // namespace

const Format& jsonl_format() {
  static const Format format{.name = "jsonl",
                             .extensions = ".jsonl .ndjson ",
                             .confirms = confirms_jsonl,
                             .recognise = recognise_jsonl,
                             .takes = Format::kAll | Format::kFields,
                             .open = open_jsonl,
                             .finish = EmptyRecords::report};
  return format;
}

}  // namespace wordlaws
