#include "text/formats/fields.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "core/error.h"
#include "core/parse.h"

namespace wordlaws {

bool is_prose(std::string_view text) {
  constexpr std::size_t kJudged = 400;
  text = trimmed(text).substr(0, kJudged);
  std::size_t letters = 0, wide = 0, spaces = 0;
  for (const char c : text) {
    letters += is_ascii_letter(c) || (c & 0x80) != 0 ? 1 : 0;
    wide += static_cast<unsigned char>(c) >= 0xE0 ? 1 : 0;
    spaces += is_space(c) ? 1 : 0;
  }
  // Chinese, Japanese and Thai have no spaces, and their characters have three bytes.
  return 2 * letters > text.size() && (spaces >= 2 || wide >= 8);
}

std::string Field::detail(const CorpusOptions& options) const {
  if (kind == kIds || kind == kNumber) return name.empty() ? ": token ids" : ": token ids from " + in_quotes(name);
  if (name.empty() || !options.text_field.empty() || is_among(name, kTextNames)) return "";
  return fmt::format(": the text is the field {} (see --text-field)", in_quotes(name));
}

Field FieldSurvey::Entry::field() const {
  // Nulls and the like say nothing of a field's kind.
  const auto* const commonest = std::max_element(counts.begin(), counts.begin() + Field::kOther);
  if (*commonest == 0) return {name, Field::kOther};
  return {name, holds_prose() ? Field::kText : static_cast<Field::Kind>(commonest - counts.begin())};
}

void FieldSurvey::add(std::string_view name, Field::Kind kind, std::string_view text) {
  constexpr std::size_t kMostFields = 1000;
  const Entry* const known = find(name);
  if (known == nullptr && entries_.size() == kMostFields) return;
  Entry& entry = known != nullptr ? entries_[known - entries_.data()] : entries_.emplace_back(Entry{std::string(name)});
  if (kind == Field::kText && trimmed(text).empty()) kind = Field::kOther;
  ++entry.counts.at(kind);
  entry.prose += kind == Field::kText && is_prose(text) ? 1 : 0;
}

const FieldSurvey::Entry* FieldSurvey::find(std::string_view name) const {
  const auto found =
      std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) { return entry.name == name; });
  return found != entries_.end() ? &*found : nullptr;
}

bool FieldSurvey::has_prose(std::string_view name) const { return has(name) && find(name)->holds_prose(); }

std::string FieldSurvey::names() const {
  constexpr std::size_t kMostListed = 20;
  std::vector<std::string> quoted;
  for (std::size_t i = 0; i < std::min(entries_.size(), kMostListed); ++i)
    quoted.push_back(in_quotes(entries_[i].name));
  if (entries_.size() > kMostListed) quoted.emplace_back("and more");
  return quoted.empty() ? "there are no fields" : fmt::format("the fields are {}", fmt::join(quoted, ", "));
}

std::optional<Field> FieldSurvey::pick(const std::string& wanted) const {
  using Rule = std::function<bool(const Entry&)>;
  const auto may_be_text = [](const Entry& entry) { return entry.field().kind != Field::kNumber; };
  const auto last_name = [](const Entry& entry) {
    return std::string_view(entry.name).substr(entry.name.rfind('.') + 1);
  };
  const std::vector<Rule> by_choice{[&](const Entry& entry) { return entry.name == wanted; },
                                    [&](const Entry& entry) { return same_in_any_case(entry.name, wanted); }};
  const std::vector<Rule> by_default{
      [&](const Entry& entry) {
        return is_among(entry.name, kTextNames) && entry.field().kind != Field::kOther && may_be_text(entry);
      },
      [&](const Entry& entry) { return is_among(last_name(entry), kTextNames) && entry.holds_prose(); },
      [&](const Entry& entry) { return entry.holds_prose(); },
      [&](const Entry& entry) { return entry.name == "input_ids"; },
      [&](const Entry& entry) { return entry.field().kind == Field::kIds; }};
  for (const Rule& rule : wanted.empty() ? by_default : by_choice) {
    const auto count = std::count_if(entries_.begin(), entries_.end(), rule);
    if (count > 1) throw Error("several fields may be the text; name one with --text-field: " + names());
    if (count == 1) return std::find_if(entries_.begin(), entries_.end(), rule)->field();
  }
  return std::nullopt;
}

Field FieldSurvey::choose_for(const CorpusOptions& options) const {
  const std::string& wanted = options.text_field;
  if (!options.group_field.empty()) require(options.group_field, "--by");
  if (const auto field = pick(wanted)) return *field;
  if (!wanted.empty()) require(wanted, "--text-field");
  if (entries_.size() == 1) return entries_[0].field();
  throw Error("no field is plainly the text; name one with --text-field: " + names());
}

void FieldSurvey::require(const std::string& name, std::string_view option) const {
  if (!has(name)) throw Error(fmt::format("{} {} is not in the first records; {}", option, in_quotes(name), names()));
}

}  // namespace wordlaws
