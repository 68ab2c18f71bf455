// The exceptions that end a program. A message is one line: the place, the fault and the remedy.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace wordlaws {

// Bad data or failed I/O gives this, and exit status 1.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Bad options give this, and exit status 2.
struct UsageError : Error {
  using Error::Error;
};

// Whoever read our output has gone; the program ends quietly.
struct ClosedPipe : std::exception {};

// Returns an error such as "what: No space left on device", from errno.
Error system_failure(std::string_view what);

// Makes users' text fit for a message: in quotes, short, and with control characters escaped.
std::string in_quotes(std::string_view text);

}  // namespace wordlaws
