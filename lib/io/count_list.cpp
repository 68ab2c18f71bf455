#include "io/count_list.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "core/context.h"
#include "io/number_forms.h"

namespace wordlaws {
namespace {

CountLayout layout_in(Stream& stream, bool vouches) {
  if (const auto layout = find_count_layout(stream.peek(kHeadSize), vouches)) return *layout;
  throw Error(stream.name() +
              ": no word and count were found on its lines; give it a header that names the columns word and count");
}

std::optional<std::uint64_t> whole_number(std::string_view text, bool groups_thousands) {
  std::uint64_t digits = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), digits);
  if (failure == std::errc() && end == text.data() + text.size()) return digits;
  if (const auto grouped = grouped_count(text); grouped && groups_thousands) return grouped;
  const auto real = to_real(text);
  if (!real || *real < 0 || *real > 0x1p53 || *real != std::floor(*real)) return std::nullopt;
  return static_cast<std::uint64_t>(*real);
}

}  // namespace

CountReader::CountReader(Stream& stream, bool vouches)
    : name_(stream.name()),
      layout_(layout_in(stream, vouches)),
      table_(stream, {layout_.separator, layout_.is_quoted}),
      lines_(stream, kLongestRecord) {
  has_ahead_ = read_entry(ahead_);
}

bool CountReader::read_row() {
  if (layout_.separator != ' ') {
    if (!table_.next()) return false;
    row_ = table_.fields();
    if (layout_.word < row_.size()) row_[layout_.word] = table_.text(layout_.word);
    if (rows_ == layout_.title_rows) table_.take_header();
    return true;
  }
  while (const auto line = lines_.next()) {
    split_at_blanks(*line, layout_, row_);
    if (!row_.empty()) return true;
  }
  return false;
}

bool CountReader::read_entry(Entry& entry) {
  for (; read_row(); ++rows_) {
    if (rows_ < layout_.title_rows) continue;
    // Lists may be joined.
    if (row_ == layout_.header) continue;
    entry.line = layout_.separator == ' ' ? lines_.number() : table_.line();
    const auto count =
        row_.size() == layout_.width ? whole_number(row_[layout_.count], layout_.groups_thousands) : std::nullopt;
    if (!count) {
      throw lines_.fault(fmt::format("{} is not a count; a frequency list has a word and a whole number on each line",
                                     in_quotes(row_[std::min(layout_.count, row_.size() - 1)])),
                         entry.line);
    }
    entry.word = row_[layout_.word];
    entry.count = *count;
    entry.rank = layout_.is_ours() ? whole_number(row_[layout_.rank.value_or(0)], true).value_or(0) : 0;
    ++rows_;
    return true;
  }
  return false;
}

bool CountReader::next() {
  while (has_ahead_) {
    std::swap(entry_, ahead_);
    has_ahead_ = read_entry(ahead_);
    const bool is_total =
        !has_ahead_ && entries_ > 1 && entry_.count == total_ && (entry_.word.empty() || names_a_total(entry_.word));
    if (is_total) note(fmt::format("{}:{}: left out the total", name_, entry_.line));
    if (is_total || entry_.word.empty() || entry_.count == 0) continue;
    ++entries_;
    total_ += entry_.count;
    return true;
  }
  return false;
}

}  // namespace wordlaws
