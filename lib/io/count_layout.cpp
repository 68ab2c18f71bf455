// Finds how a frequency list is laid out, from a sample of its rows.
#include <algorithm>
#include <set>

#include "io/count_list.h"
#include "io/number_forms.h"

namespace wordlaws {
namespace {

constexpr std::size_t kSampleRows = 200;
constexpr std::array<std::string_view, 12> kCountNames{"count",      "counts",      "freq", "frequency",
                                                       "freqcount",  "occurrences", "tf",   "term_frequency",
                                                       "word_count", "abs_freq",    "n",    "f"};
constexpr std::array<std::string_view, 12> kWordNames{"token", "word", "words",   "wordform", "spelling", "type",
                                                      "form",  "term", "feature", "ngram",    "lemma",    "token_id"};

bool is_numeric(std::string_view field) { return to_real(field) || grouped_count(field); }
double size_of(std::string_view field) {
  const auto grouped = grouped_count(field);
  return grouped ? static_cast<double>(*grouped) : to_real(field).value_or(0);
}

template <class Items, class Test>
bool nearly_all(const Items& items, const Test& test) {
  return 10 * static_cast<std::size_t>(std::count_if(items.begin(), items.end(), test)) >= 9 * items.size();
}

std::optional<std::size_t> column_named(const Row& header, std::span<const std::string_view> names) {
  for (const std::string_view name : names) {
    for (std::size_t i = 0; i < header.size(); ++i) {
      if (same_in_any_case(header[i], name)) return i;
    }
  }
  return std::nullopt;
}

struct Column {
  Column(std::span<const Row> rows, std::size_t index) {
    for (const Row& row : rows) {
      if (index < row.size()) fields.emplace_back(row[index]);
    }
    holds_numbers = !fields.empty() && nearly_all(fields, is_numeric);
    for (const std::string_view field : fields) {
      if (is_numeric(field)) sizes.push_back(size_of(field));
    }
  }

  // One row may be out of order, since a total often stands last.
  bool falls() const {
    if (sizes.size() < 2) return false;
    const auto end = sizes.end() - (sizes.size() > 3 ? 1 : 0);
    return std::is_sorted(sizes.begin(), end, std::greater<>()) && sizes.front() > end[-1];
  }
  // Ranks, ids and page numbers rise at every row.
  bool only_rises() const {
    return sizes.size() > 1 && std::adjacent_find(sizes.begin(), sizes.end(), std::greater_equal<>()) == sizes.end();
  }
  bool is_varied() const { return 10 * std::set(fields.begin(), fields.end()).size() >= 8 * fields.size(); }
  bool is_short() const {
    std::size_t words = 0, bytes = 0;
    for (const std::string_view field : fields) {
      words += words_in(field).size();
      bytes += field.size();
    }
    return words <= 3 * fields.size() && bytes <= 40 * fields.size();
  }

  std::vector<std::string_view> fields;
  std::vector<double> sizes;
  bool holds_numbers;
};

// A first row whose count is damaged must not pass for a header.
bool may_be_name(const std::string& field) {
  return !is_missing_value(field) && !field.contains("０") && std::none_of(field.begin(), field.end(), is_digit);
}

// The titles are the rows above a header that names the counts, or else any comments.
void find_header(std::span<const Row> rows, CountLayout& layout) {
  constexpr std::size_t kMostTitles = 20;
  for (std::size_t i = 0; i + 1 < std::min(rows.size(), kMostTitles); ++i) {
    const bool has_number = std::any_of(rows[i].begin(), rows[i].end(), is_numeric);
    if (has_number && rows[i].size() == rows[i + 1].size() && !rows[i][0].starts_with("# ")) break;
    if (!has_number && rows[i].size() > 1 && column_named(rows[i], kCountNames)) {
      layout.title_rows = i;
      layout.header = rows[i];
      return;
    }
  }
  const auto is_comment = [](const Row& row) {
    return row[0].starts_with("# ") || (row.size() == 1 && row[0][0] == '#');
  };
  const auto first = std::find_if_not(rows.begin(), rows.end(), is_comment);
  layout.title_rows = static_cast<std::size_t>(first - rows.begin());
  if (first != rows.end() && std::all_of(first->begin() + ((*first)[0].empty() ? 1 : 0), first->end(), may_be_name))
    layout.header = *first;
}

std::optional<std::size_t> choose_count(const std::vector<Column>& columns, std::optional<std::size_t> word,
                                        bool vouches) {
  std::vector<std::size_t> candidates;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (i == word || !columns[i].holds_numbers) continue;
    if (columns[i].falls()) return i;
    if (!columns[i].only_rises()) candidates.push_back(i);
  }
  if (candidates.size() == 1) return candidates[0];
  if (vouches && columns.size() == 2) return word == 1 ? 0 : 1;
  return std::nullopt;
}

// `is_padded` says that the numbers stand as uniq -c sets them.
std::optional<CountLayout> layout_of(std::span<const Row> rows, CountLayout layout, bool vouches, bool is_padded) {
  find_header(rows, layout);
  rows = rows.subspan(std::min(rows.size(), layout.title_rows + (layout.header.empty() ? 0 : 1)));
  if (rows.empty()) return std::nullopt;
  layout.width = layout.header.empty() ? rows[0].size() : layout.header.size();
  if (layout.width < 2 || !nearly_all(rows, [&](const Row& row) { return row.size() == layout.width; }))
    return std::nullopt;
  std::vector<Column> columns;
  for (std::size_t i = 0; i < layout.width; ++i) columns.emplace_back(rows, i);

  std::optional<std::size_t> word = column_named(layout.header, kWordNames);
  const auto named_count = column_named(layout.header, kCountNames);
  const bool is_named = word && named_count;
  for (std::size_t i = 0; i < layout.width && !word; ++i) {
    if (!columns[i].holds_numbers && i != named_count) word = i;
  }
  if (!word && layout.width == 2 && (named_count || is_padded)) word = named_count == 1 ? 0 : 1;
  if (!word && !vouches) return std::nullopt;
  const auto count = named_count ? named_count : choose_count(columns, word, vouches);
  if (!count || !(columns[*count].holds_numbers || is_named) || (!word && layout.width > 2)) return std::nullopt;
  layout.word = word.value_or(1 - *count);
  layout.count = *count;
  layout.rank = column_named(layout.header, std::span(kCountColumns).first(1));
  const Column &words = columns[layout.word], &counts = columns[*count];
  layout.is_sorted = counts.falls();
  layout.groups_thousands = std::any_of(counts.fields.begin(), counts.fields.end(), [](std::string_view field) {
    return std::count(field.begin(), field.end(), '.') != 1;
  });
  if (vouches || is_named || is_padded) return layout;
  const bool has_prose =
      std::any_of(columns.begin(), columns.end(), [](const Column& each) { return !each.is_short(); });
  if (has_prose || !words.is_varied()) return std::nullopt;
  // A name of one letter says little.
  if (named_count && layout.header[*count].size() > 1) return layout;
  const bool has_zero = std::ranges::contains(counts.sizes, 0);
  // Among any dozen words, some have the same count.
  const bool has_ties =
      counts.sizes.size() < 12 || std::set(counts.sizes.begin(), counts.sizes.end()).size() < counts.sizes.size();
  const bool may_be_unsorted = layout.header.empty() && !has_zero && layout.width <= 3 && has_ties;
  return rows.size() >= 3 && (layout.is_sorted || may_be_unsorted) ? std::optional(layout) : std::nullopt;
}

// Returns the most numbers that nearly all the lines have at one end, beside at least one other word.
std::size_t numbers_at_end(std::vector<std::vector<std::string_view>>& lines) {
  for (std::size_t count = 0;; ++count) {
    const auto has_one_more = [](const auto& words) { return words.size() > 1 && is_numeric(words.back()); };
    if (lines.empty() || !nearly_all(lines, has_one_more)) return count;
    for (auto& words : lines) words.resize(words.size() - (has_one_more(words) ? 1 : 0));
  }
}

std::optional<CountLayout> blank_separated_layout(std::string_view head, bool vouches) {
  constexpr std::size_t kUniqWidth = 7;
  const std::vector<std::string_view> lines = first_lines(head, kSampleRows);
  const bool is_padded =
      !lines.empty() && lines.back().starts_with(' ') && nearly_all(lines, [](std::string_view line) {
        const std::size_t end = line.find(' ', line.find_first_not_of(' '));
        return end >= kUniqWidth && end != std::string_view::npos && to_real(trimmed(line.substr(0, end)));
      });
  CountLayout layout{.separator = ' ', .leading = 1};
  if (!is_padded) {
    std::vector<std::vector<std::string_view>> words;
    for (const std::string_view line : lines) {
      // A header has no numbers.
      std::vector<std::string_view> own = words_in(line);
      const bool is_heading =
          words.empty() && (line.starts_with("# ") || std::none_of(own.begin(), own.end(), is_numeric));
      if (!is_heading) words.push_back(std::move(own));
    }
    if (words.size() + 20 < lines.size()) return std::nullopt;
    layout.trailing = numbers_at_end(words);
    for (auto& own : words) std::reverse(own.begin(), own.end());
    layout.leading = numbers_at_end(words);
  }
  if (layout.leading + layout.trailing == 0) return std::nullopt;
  std::vector<Row> rows;
  for (const std::string_view line : lines) split_at_blanks(line, layout, rows.emplace_back());
  return layout_of(rows, layout, vouches, is_padded);
}

}  // namespace

void split_at_blanks(std::string_view line, const CountLayout& layout, Row& row) {
  const std::vector<std::string_view> words = words_in(line);
  const std::size_t numbers = layout.leading + layout.trailing;
  if (words.size() <= numbers + 1) {
    row.assign(words.begin(), words.end());
    // This is how uniq -c counts the blank lines.
    if (words.size() == 1 && layout.leading == 1 && line.ends_with(' ')) row.emplace_back();
    return;
  }
  const std::string_view *first = &words[layout.leading], *last = &words[words.size() - 1 - layout.trailing];
  row.assign(words.data(), first);
  row.emplace_back(first->begin(), last->end());
  row.insert(row.end(), last + 1, words.data() + words.size());
}

std::optional<CountLayout> find_count_layout(std::string_view head, bool vouches) {
  // Most files are not lists, and show it at once by lines that have no digit.
  const std::vector<std::string_view> lines = first_lines(head, 30);
  const auto has_digit = [](std::string_view line) { return std::any_of(line.begin(), line.end(), is_digit); };
  if (lines.empty() || !(has_digit(lines.back()) || (lines.size() > 2 && has_digit(lines.end()[-2]))))
    return std::nullopt;
  for (const char separator : {'\t', ';', ','}) {
    if (!lines[lines.size() / 2].contains(separator) && !lines.back().contains(separator)) continue;
    // In TSV a quotation mark is an entry like any other, unless the program that wrote it quotes every word.
    const auto has_quotes = [](std::string_view line) { return std::count(line.begin(), line.end(), '"') >= 2; };
    const CountLayout layout{.separator = separator, .is_quoted = nearly_all(lines, has_quotes)};
    const std::vector<Row> rows = sample_rows(head, {separator, layout.is_quoted}, kSampleRows);
    if (auto found = layout_of(rows, layout, vouches, /*is_padded=*/false)) return found;
    if (separator == '\t' && nearly_all(rows, [](const Row& row) { return row.size() > 1; })) return std::nullopt;
  }
  return blank_separated_layout(head, vouches);
}

}  // namespace wordlaws
