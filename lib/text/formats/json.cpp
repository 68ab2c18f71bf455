// JSON: an array of records, an object of such arrays, or records one after another. It is never held whole.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/context.h"
#include "core/parse.h"
#include "io/filter.h"
#include "io/scan.h"
#include "text/formats/json_record.h"
#include "text/formats/prose.h"

namespace wordlaws {
namespace {

constexpr std::size_t kSampleBytes = std::size_t{1} << 20;

// Takes the value that comes next in a sample, after any blanks and separators. It is cut short if the sample is.
std::string_view take_value(std::string_view& sample) {
  sample.remove_prefix(std::min(sample.find_first_not_of(" \t\r\n,:"), sample.size()));
  const std::string_view value = sample.substr(0, json_value_size(sample));
  sample.remove_prefix(value.size());
  return value;
}

// Tells an object whose arrays hold the records from one that is a record itself.
bool holds_arrays(std::string_view object, const std::string& wanted) {
  constexpr std::size_t kLongestDescription = 400;
  bool has_array = false;
  object.remove_prefix(1);
  for (std::optional<std::string> key; (key = json_text(take_value(object)));) {
    const std::string_view value = take_value(object);
    const bool is_string = value.starts_with('"');
    const bool is_text = wanted.empty()
                             ? is_string && (is_among(*key, kTextNames) || value.size() > kLongestDescription)
                             : (is_string && *key == wanted) || wanted.starts_with(*key + ".");
    if (is_text) return false;
    has_array = has_array || value.starts_with('[');
  }
  return has_array;
}

// Hands on each record in a frame, with its array's key as the label. Line breaks stay, for the places of faults.
class RecordFinder : public Filter {
 public:
  RecordFinder(Stream stream, std::shared_ptr<JsonRecords> records)
      : Filter(std::move(stream)), records_(std::move(records)), options_(records_->options) {}

 private:
  enum Place { kTop, kTopArray, kMembers, kKeyedArray };

  bool produce(Bytes& out) override {
    try {
      while (out.size() < 1 << 16) {
        if (!pass_blanks(out)) return finish();
        step(out);
      }
      return true;
    } catch (const Error& error) {
      if (std::string_view(error.what()).starts_with(input().name() + ":")) throw;
      throw Error(fmt::format("{}:{}: {}", input().name(), line_, error.what()));
    }
  }

  void step(Bytes& out) {
    if (place_ == kTop) return step_at_top(out);
    if (window_[0] == (place_ == kMembers ? '}' : ']')) {
      take(1);
      place_ = place_ == kKeyedArray ? kMembers : kTop;
      expects_comma_ = true;
    } else if (expects_comma_) {
      expect(',', out);
      expects_comma_ = false;
    } else if (place_ == kMembers) {
      step_in_object(out);
    } else {
      pass_value(is_wanted_, out);
    }
  }

  void step_at_top(Bytes& out) {
    key_.clear();
    if (window_[0] == '[') return begin_array(kTopArray);
    if (!are_records_at_top_ && window_[0] == '{' && holds_arrays(widened(kSampleBytes), options_.text_field)) {
      take(1);
      place_ = kMembers;
      expects_comma_ = false;
      return;
    }
    if (!std::exchange(are_records_at_top_, true)) adopt(survey_ahead());
    pass_value(/*is_wanted=*/true, out);
  }

  void step_in_object(Bytes& out) {
    const auto key = json_text(take(value_size()));
    if (!key) throw Error("an object's key is no string, so this is not JSON");
    key_ = *key;
    expect(':', out);
    if (pass_blanks(out) && window_[0] == '[') return begin_array(kKeyedArray);
    if (window_.starts_with('"') &&
        (options_.text_field.empty() ? is_among(key_, kTextNames) : key_ == options_.text_field))
      throw Error(
          fmt::format("the object has both arrays and a string {}; put it on one line of JSON Lines", in_quotes(key_)));
    pass_value(/*is_wanted=*/false, out);
  }

  void begin_array(Place place) {
    take(1);
    place_ = place;
    expects_comma_ = false;
    const FieldSurvey survey = survey_ahead();
    is_wanted_ = place == kTopArray || survey.pick(options_.text_field).has_value();
    if (is_wanted_ && !survey.is_empty()) adopt(survey);
    if (place == kTopArray) return;
    if (!survey.is_empty()) (is_wanted_ ? taken_ : left_out_).push_back(key_);
    const auto is_usual = [](const std::string& key) { return is_among(key, kTextNames); };
    if (std::any_of(taken_.begin(), taken_.end(), is_usual) && !std::all_of(taken_.begin(), taken_.end(), is_usual))
      throw Error(
          fmt::format("several arrays may be the text; name one with --text-field: {}", fmt::join(taken_, ", ")));
  }

  FieldSurvey survey_ahead() {
    FieldSurvey survey;
    for (std::size_t size = kSampleBytes; survey.is_empty() && size <= kLongestRecord; size *= 4) {
      std::string_view sample = widened(size), record;
      for (std::size_t i = 0; i < kSampledRecords && !(record = take_value(sample)).empty(); ++i)
        survey_json(record, key_, survey);
      if (!sample.empty() || window_.size() < size) break;
    }
    return survey;
  }

  // The field is settled before the first record is handed on, and so never changes while threads use it.
  void adopt(FieldSurvey survey) {
    if (survey.is_empty()) return;
    const bool are_bare = survey.has(key_);
    if (place_ == kKeyedArray) survey.add("key", Field::kOther);
    Field field = survey.choose_for(options_);
    if (are_bare) field.name.clear();
    if (!std::exchange(has_field_, true)) {
      if (const std::string detail = field.detail(options_); !detail.empty() && !options_.quiet)
        note(input().name() + detail);
      records_->field = field;
      records_->survey = std::move(survey);
    } else if (field.kind != records_->field.kind || (!are_bare && field.name != records_->field.name)) {
      throw Error("these records are not laid out as the first are; name the field with --text-field");
    }
  }

  void pass_value(bool is_wanted, Bytes& out) {
    const std::string_view value = take(value_size());
    if (value.empty()) throw Error("a value is missing, so this is not JSON");
    if (value.find('\xFF') != std::string_view::npos) throw Error(not_valid_in("UTF-8"));
    const std::uint64_t lines = count_lines(value);
    line_ += lines;
    expects_comma_ = true;
    if (is_wanted) return append_frame(out, printable(key_), value);
    owe_lines(lines, out);
  }

  static void owe_lines(std::uint64_t lines, Bytes& out) {
    if (lines > 0) append_frame(out, "", std::string(lines, '\n'));
  }

  bool finish() {
    if (place_ != kTop) throw Error("the JSON ends within an array or an object, so it is truncated");
    if (!has_field_ && !left_out_.empty())
      throw Error(
          fmt::format("no array is plainly the text; name one with --text-field: {}", fmt::join(left_out_, ", ")));
    if (options_.text_field.empty() && !left_out_.empty() && !options_.quiet)
      note(fmt::format("{}: left out the arrays that hold no prose: {}", input().name(), fmt::join(left_out_, ", ")));
    return false;
  }

  std::string_view widened(std::size_t size) { return window_ = input().peek(std::max(size, window_.size())); }

  std::string_view take(std::size_t size) {
    const std::string_view taken = window_.substr(0, size);
    window_.remove_prefix(taken.size());
    input().skip(taken.size());
    return taken;
  }

  std::size_t value_size() {
    for (std::size_t size = 1 << 16; size <= 2 * kLongestRecord; size *= 2) {
      if (const std::size_t found = json_value_size(window_); found != std::string_view::npos) return found;
      if (const std::size_t known = window_.size(); known < size && widened(size).size() == known) return known;
    }
    throw Error("a record is over 256 MiB; break it up");
  }

  // Returns false at the end.
  bool pass_blanks(Bytes& out) {
    while (window_.size() >= 3 || !widened(1 << 16).empty()) {
      const std::size_t size = window_.starts_with("\uFEFF") ? 3 : window_.find_first_not_of(" \t\r\n");
      if (size == 0) return true;
      const std::uint64_t lines = count_lines(take(size));
      line_ += lines;
      owe_lines(lines, out);
    }
    return false;
  }

  void expect(char sign, Bytes& out) {
    if (!pass_blanks(out)) throw Error("the JSON ends within an object, so it is truncated");
    if (take(1)[0] != sign) throw Error(fmt::format("'{}' is missing, so this is not JSON", sign));
  }

  std::shared_ptr<JsonRecords> records_;
  const CorpusOptions& options_;
  std::string_view window_;
  std::uint64_t line_ = 1;
  Place place_ = kTop;
  bool expects_comma_ = false, is_wanted_ = false, has_field_ = false, are_records_at_top_ = false;
  std::string key_;
  std::vector<std::string> taken_, left_out_;  // These are the keys of an object's arrays.
};

Evidence recognise_json(const Head& head) {
  const std::string_view text = trimmed(head.bytes.substr(0, 4096));
  if (!text.starts_with('{') && !text.starts_with('[')) return Evidence::kNone;
  const std::string_view inner = trimmed(text.substr(1));
  const bool begins_well = text[0] == '{' ? inner.starts_with('"') && (inner.contains(':') || head.bytes.size() > 4096)
                                          : inner.find_first_of("\"{[") == 0 || inner.contains(',');
  const std::string_view first = text.substr(0, text[0] == '{' ? json_value_size(text) : text.size());
  const bool begins_records = text[0] == '[' && inner.starts_with('{') && trimmed(inner.substr(1)).starts_with('"');
  return begins_records || (begins_well && has_json_syntax(first)) ? Evidence::kFirstLine : Evidence::kNone;
}

OpenFile open_json(Opening& file) {
  const auto records = std::make_shared<JsonRecords>(JsonRecords{{}, {}, file.options, EmptyRecords(file.tallies)});
  const auto split = [records](std::string_view block, DocumentWriter& writer) {
    for_each_frame(block, [&](std::string_view key, std::string_view record) {
      if (record[0] != '\n') records->write(record, key, writer);
    });
  };
  return open_documents(filtered<RecordFinder>(std::move(file.text.stream), records), after_last_frame,
                        word_splitter(file.options), split, file.options);
}

}  // namespace

const Format& json_format() {
  static const Format format{.name = "json",
                             .extensions = ".json ",
                             .recognise = recognise_json,
                             .takes = Format::kAll | Format::kFields,
                             .open = open_json,
                             .finish = EmptyRecords::report};
  return format;
}

}  // namespace wordlaws
