// CSV and TSV: a record on each row.
#include <fmt/format.h>

#include <charconv>
#include <set>

#include "core/parse.h"
#include "io/filter.h"
#include "io/table_reader.h"
#include "text/documents.h"
#include "text/formats/fields.h"
#include "text/formats/prose.h"

namespace wordlaws {
namespace {

// Calls `take` for each integer of a list such as 5 7 or [5, 7]. Returns false at anything else.
template <class Take>
bool for_each_id(std::string_view list, const Take& take) {
  for (std::size_t at = 0; (at = list.find_first_not_of("[], \r\n", at)) != std::string_view::npos;) {
    std::int64_t id = 0;
    const auto [end, failure] = std::from_chars(list.data() + at, list.data() + list.size(), id);
    at = static_cast<std::size_t>(end - list.data());
    if (failure != std::errc() || list.substr(at).starts_with('-')) return false;
    take(id);
  }
  return true;
}

Field::Kind kind_of(std::string_view field) {
  std::size_t ids = 0;
  if (!for_each_id(field, [&](std::int64_t) { ++ids; })) return to_real(field) ? Field::kOther : Field::kText;
  if (ids == 0) return Field::kOther;
  return ids > 2 || field.starts_with('[') ? Field::kIds : ids == 1 ? Field::kNumber : Field::kOther;
}

bool has_text_name(const Row& row) {
  return std::any_of(row.begin(), row.end(), [](const std::string& field) { return is_among(field, kTextNames); });
}

bool may_be_header(const Row& row) {
  constexpr std::size_t kLongestName = 60, kMostWords = 5;
  return std::all_of(row.begin(), row.end(), [](const std::string& name) {
    const bool ends_as_prose =
        !name.empty() && std::string_view(".!?").contains(name.substr(name.size() - 1)) && is_prose(name);
    return !to_real(name) && name.size() <= kLongestName && words_in(name).size() <= kMostWords && !ends_as_prose;
  });
}

// This is what a file's first rows show of it as a table.
struct TableSample {
  TableSample(std::string_view head, char separator, std::string_view wanted = "")
      : rows(sample_rows(head, {separator})) {
    if (rows.empty()) return;
    std::map<std::size_t, std::size_t> widths;
    for (const Row& row : rows) ++widths[row.size()];
    const auto commonest =
        std::max_element(widths.rbegin(), widths.rend(), [](auto a, auto b) { return a.second < b.second; });
    width = commonest->first;
    find_header(wanted);
    const auto regular = std::count_if(rows.begin(), rows.end(), [&](const Row& row) { return row.size() == width; });
    is_regular = 10 * static_cast<std::size_t>(regular) >= 9 * rows.size();
    if (!header.empty() && (header.size() == width || !is_regular)) width = header.size();
    std::erase_if(rows, [&](const Row& row) { return row.size() != width; });
    for (std::size_t i = 0; i < width; ++i) {
      // R leaves out the name of its column of row names, and pandas leaves it empty.
      const std::size_t own = i - (header.size() + 1 == width ? 1 : 0);
      names.push_back(own < header.size() && !header[own].empty() ? header[own] : std::to_string(i + 1));
      survey.add(names[i], Field::kOther);
      for (const Row& row : rows) survey.add(names[i], kind_of(row[i]), row[i]);
    }
  }

  // A title fills at most one cell of its row, or is a comment.
  void find_header(std::string_view wanted) {
    constexpr std::ptrdiff_t kMostTitles = 20;
    const auto is_title = [&](const Row& row) {
      const auto filled = row.size() - static_cast<std::size_t>(std::count(row.begin(), row.end(), ""));
      return width > 1 && (row[0].starts_with("# ") || (filled == 1 && !row[0].empty()));
    };
    const auto first = std::find_if_not(rows.begin(), rows.end(), is_title);
    if (first == rows.end() || first - rows.begin() > kMostTitles || !may_be_header(*first)) return;
    const auto is_wanted = [&](const std::string& name) { return !name.empty() && same_in_any_case(name, wanted); };
    const bool is_named = has_text_name(*first) || std::any_of(first->begin(), first->end(), is_wanted);
    // A label that recurs in its column is data.
    const auto repeats_it = [&](const Row& row) {
      return !std::equal(row.begin(), row.end(), first->begin(), first->end(), std::not_equal_to<>()) &&
             row.size() == first->size();
    };
    if (!is_named && (width == 1 || std::any_of(first + 1, rows.end(), repeats_it) || !differs_from_rest(first)))
      return;
    header = *first;
    rows_before_data = static_cast<std::size_t>(first - rows.begin()) + 1;
    rows.erase(rows.begin(), first + 1);
  }

  // Returns whether some column has a name where the rows below have numbers or prose.
  bool differs_from_rest(std::vector<Row>::const_iterator first) const {
    for (std::size_t i = 0; i < first->size(); ++i) {
      const auto differs = [&](const Row& row) {
        return i < row.size() && (to_real(row[i]) || (is_prose(row[i]) && !is_prose((*first)[i])));
      };
      if (2 * std::count_if(first + 1, rows.end(), differs) > rows.end() - first - 1) return true;
    }
    return false;
  }

  bool has_column_of(Field::Kind kind) const {
    for (std::size_t i = 0; i < width; ++i) {
      if (std::all_of(rows.begin(), rows.end(), [&](const Row& row) { return kind_of(row[i]) == kind; })) return true;
    }
    return false;
  }
  bool has_prose() const {
    return std::any_of(names.begin(), names.end(), [&](const std::string& name) { return survey.has_prose(name); });
  }

  std::vector<Row> rows;  // These are the rows of data.
  Row header, names;
  std::size_t width = 0, rows_before_data = 0;
  bool is_regular = false;
  FieldSurvey survey;
};

// Hands on each row's text in a frame.
class RowReader : public Filter {
 public:
  RowReader(Stream stream, char separator, TableSample sample, const Field& field, const Opening& file)
      : Filter(std::move(stream)),
        table_(input(), {separator}),
        sample_(std::move(sample)),
        text_(place_of(field.name)),
        group_(place_of(file.options.group_field)),
        holds_ids_(field.kind == Field::kIds || field.kind == Field::kNumber),
        empty_(file.tallies) {
    for (std::size_t i = 0; i < sample_.rows_before_data; ++i) table_.next();
    table_.take_header(sample_.names);
    if (!sample_.header.empty()) table_.pass_over(sample_.header);
  }

 private:
  std::size_t place_of(const std::string& name) const {
    return static_cast<std::size_t>(std::find(sample_.names.begin(), sample_.names.end(), name) -
                                    sample_.names.begin());
  }

  bool produce(Bytes& out) override {
    while (out.size() < 1 << 16) {
      if (!table_.next()) return false;
      const Row& row = table_.fields();
      if (row.size() > 1 && has_text_name(row) && may_be_header(row) && !is_prose(row[text_]) && is_like_header(row))
        throw table_.fault("this is another header than the first; if tables were joined, name them apart");
      if (holds_ids_ && !for_each_id(row[text_], [](std::int64_t) {}))
        throw table_.fault(in_quotes(row[text_]) + " stands among token ids");
      if (row[text_].empty()) empty_.add();
      append_frame(out, group_ < row.size() ? table_.text(group_) : "", table_.text(text_));
    }
    return true;
  }

  // It shares a name with the header, in another column or beside other names.
  bool is_like_header(const Row& row) const {
    const auto is_known = [&](const std::string& name) { return place_of(name) < sample_.names.size(); };
    return std::any_of(row.begin(), row.end(), is_known) && row[text_] != sample_.names[text_];
  }

  TableReader table_;
  TableSample sample_;
  std::size_t text_, group_;
  bool holds_ids_;
  EmptyRecords empty_;
};

// Spreadsheets of many countries write semicolons, and then commas are text.
char csv_separator(std::string_view head) {
  const auto quality = [&](char separator) {
    const TableSample sample(head, separator);
    return std::tuple(sample.width > 1, has_text_name(sample.header), sample.is_regular, !sample.header.empty());
  };
  return head.contains(';') && quality(';') >= quality(',') && std::get<0>(quality(';')) ? ';' : ',';
}

OpenFile open_table(Opening& file, char separator) {
  Stream& stream = file.text.stream;
  TableSample sample(stream.peek(kHeadSize), separator, file.options.text_field);
  for (std::size_t size = 16 * kHeadSize;
       sample.rows.size() < 2 && size <= kLongestRecord && stream.peek(size / 16 + 1).size() > size / 16; size *= 16)
    sample = TableSample(stream.peek(size), separator, file.options.text_field);
  if (sample.width == 0) return {memory_stream(stream.name(), "")};
  const Field field = with_file_name(stream, [&] { return sample.survey.choose_for(file.options); });
  file.detail = field.detail(file.options);
  const auto split = [kind = field.kind](std::string_view block, DocumentWriter& writer) {
    for_each_frame(block, [&](std::string_view label, std::string_view text) {
      if (kind != Field::kNumber) writer.begin(label);
      if (kind != Field::kNumber && kind != Field::kIds) return writer.add_text(text);
      for_each_id(text, [&](std::int64_t id) { writer.add_id(id); });
    });
  };
  return open_documents(filtered<RowReader>(std::move(stream), separator, std::move(sample), field, file),
                        after_last_frame, word_splitter(file.options), split, file.options);
}

bool has_early(const Head& head, char c) {
  const auto lines = std::span(head.lines).first(std::min<std::size_t>(head.lines.size(), 22));
  return std::any_of(lines.begin(), lines.end(), [&](std::string_view line) { return line.contains(c); });
}

Evidence recognise_tsv(const Head& head) {
  const bool is_called_so = head.extension == ".tsv" || head.extension == ".csv";
  if (!has_early(head, '\t')) return Evidence::kNone;
  const TableSample sample(head.bytes, '\t');
  if (sample.width < 2) return Evidence::kNone;
  // A tab may only indent the lines of prose, or trail them.
  std::size_t filled = 0;
  for (const Row& row : sample.rows)
    filled += std::count(row.begin(), row.end(), "") + 1 < static_cast<std::ptrdiff_t>(row.size()) ? 1 : 0;
  const bool is_plain =
      sample.is_regular && sample.rows.size() + sample.rows_before_data >= 3 && 2 * filled > sample.rows.size();
  return is_called_so || has_text_name(sample.header) || is_plain ? Evidence::kShape : Evidence::kNone;
}

// Prose has commas too, but a space after each; and a token may hold any.
Evidence recognise_csv(const Head& head) {
  const bool is_called_so = head.extension == ".csv" || head.extension == ".tsv";
  const auto has_bare_separator = [](std::string_view line) {
    const std::size_t at = line.find_first_of(",;");
    return at != std::string_view::npos && at + 1 < line.size() && line[at + 1] != ' ';
  };
  const auto early = std::span(head.lines).first(std::min<std::size_t>(head.lines.size(), 6));
  const bool is_one_column =
      !early.empty() && is_among(trimmed(early[0]), kTextNames) && early.size() > 1 && early[1].starts_with('"');
  if (!is_called_so && !is_one_column && std::none_of(early.begin(), early.end(), has_bare_separator))
    return Evidence::kNone;
  const TableSample sample(head.bytes, csv_separator(head.bytes));
  if (is_called_so || is_one_column)
    return sample.width > 1 || !sample.header.empty() ? Evidence::kShape : Evidence::kNone;
  if (sample.width < 2 || !sample.is_regular || sample.rows.empty()) return Evidence::kNone;
  if (has_text_name(sample.header)) return Evidence::kShape;
  const bool is_plain = !sample.header.empty() ||
                        (sample.has_prose() && (sample.has_column_of(Field::kNumber) || early[0].contains(",\"")));
  return sample.rows.size() >= 2 && is_plain ? Evidence::kShape : Evidence::kNone;
}

Format table_format(std::string_view name, std::string_view extensions, Evidence (*recognise)(const Head&),
                    OpenFile (*open)(Opening&)) {
  return {.name = name,
          .extensions = extensions,
          .confirms = [](const Head& /*head*/) { return false; },
          .recognise = recognise,
          .takes = Format::kAll | Format::kFields,
          .open = open,
          .finish = EmptyRecords::report};
}

}  // namespace

const Format& tsv_format() {
  static const Format format =
      table_format("tsv", ".tsv ", recognise_tsv, [](Opening& file) { return open_table(file, '\t'); });
  return format;
}

const Format& csv_format() {
  static const Format format = table_format("csv", ".csv ", recognise_csv, [](Opening& file) {
    return open_table(file, csv_separator(file.text.stream.peek(kHeadSize)));
  });
  return format;
}

}  // namespace wordlaws
