// The files that this process is to write, none of which may be read as input.
#pragma once

#include <stdexcept>
#include <string>

namespace wordlaws {

// It is no Error, so that code which goes on past a bad input does not go on to destroy this one.
struct OutputIsInput : std::logic_error {
  using std::logic_error::logic_error;
};

// Standard output needs no declaring. It must be called before any work begins.
void declare_output(const std::string& option, const std::string& path);
// Throws OutputIsInput. `-` is standard input.
void refuse_if_output(const std::string& input);

}  // namespace wordlaws
