// Tables of meanings and messages.
#pragma once

#include "io/lines.h"

namespace wordlaws {

// Fields of the current record, which throw its place if they are bad.
double weight_in(const RecordReader& table, std::size_t column);
bool is_test_in(const RecordReader& table, std::size_t column);

}  // namespace wordlaws
