// Tables of meanings and messages.
#pragma once

#include "io/table_reader.h"

namespace wordlaws {

// Fields of the current record, which throw its place if they are bad.
double weight_in(const TableReader& table, std::size_t column);
bool is_test_in(const TableReader& table, std::size_t column);

}  // namespace wordlaws
