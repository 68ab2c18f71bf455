// The choice of the field that holds a record's text, from a sample of the records.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "text/options.h"

namespace wordlaws {

inline constexpr std::size_t kSampledRecords = 200;
inline constexpr std::array<std::string_view, 3> kTextNames{"text", "content", "body"};

// Returns whether it has some words, and is mostly letters.
bool is_prose(std::string_view text);

struct Field {
  // A field of kNumber has one id in each record, and so its records are tokens and not documents.
  enum Kind { kText, kIds, kNumber, kOther };
  std::string name;  // That of a nested field has the names that lead to it, joined by points.
  Kind kind = kText;

  // Says what is taken, unless that is as the user asked or would expect.
  std::string detail(const CorpusOptions& options) const;
};

class FieldSurvey {
 public:
  void add(std::string_view name, Field::Kind kind, std::string_view text = "");

  bool is_empty() const { return entries_.empty(); }
  bool has(std::string_view name) const { return find(name) != nullptr; }
  bool has_prose(std::string_view name) const;
  // It goes by the user's choice, if there is one, then by the usual names, and then by the content. It returns
  // nothing if no field may be the text, and throws Error if several may.
  std::optional<Field> pick(const std::string& wanted) const;
  // Does the same, but takes an only field whatever it holds, and throws if there is none, or none to group by.
  Field choose_for(const CorpusOptions& options) const;

 private:
  struct Entry {
    std::string name;
    std::array<std::size_t, 4> counts{};  // They are by kind.
    std::size_t prose = 0;

    Field field() const;
    bool holds_prose() const { return prose > 0 && 3 * prose >= counts[Field::kText]; }
  };
  const Entry* find(std::string_view name) const;
  std::string names() const;
  void require(const std::string& name, std::string_view option) const;

  std::vector<Entry> entries_;
};

}  // namespace wordlaws
