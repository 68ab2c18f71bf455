// Writes lists of str to a file, which Python's own loops would do several times as slowly as the library reads it.
#pragma once

#include <pybind11/pybind11.h>

#include "cli/command.h"

namespace wordlaws {

// Writes a token a line. It returns false at an item that is not a str, is empty or holds white space.
// `threads` holds the keyword of that name, if it was given.
bool write_token_list(const pybind11::list& items, int descriptor, const Command::Keywords& threads);

// Writes a record of JSON Lines for each item, and returns how many it wrote. It stops at or before the first that
// append_record does not take.
std::size_t write_record_list(const pybind11::list& items, int descriptor, const Command::Keywords& threads);

}  // namespace wordlaws
