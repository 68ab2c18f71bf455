// One record of JSON, through simdjson.
#pragma once

#include "text/documents.h"
#include "text/formats/fields.h"

namespace wordlaws {

// Adds a record's fields. One that is no object is a field itself, called `own_name`. A malformed one is passed over.
void survey_json(std::string_view record, std::string_view own_name, FieldSurvey& survey);

struct JsonRecords {
  Field field;  // It is not looked for in a record that is no object.
  FieldSurvey survey;
  const CorpusOptions& options;
  EmptyRecords empty;

  // `key` is that of the array which holds the record, if one does. It throws BadBytes at the record.
  void write(std::string_view record, std::string_view key, DocumentWriter& writer) const;
};

// Returns the text of a JSON string, given with its quotation marks, or nothing if it is malformed.
std::optional<std::string> json_text(std::string_view string);

// Returns whether all that lies outside strings could be JSON's. The text may be cut short.
bool has_json_syntax(std::string_view text);

// Returns the size of the JSON value that begins the text, or npos if it may go on. It does not check the value.
std::size_t json_value_size(std::string_view text);

}  // namespace wordlaws
