#pragma once

#include <cstdint>

#include "io/filter.h"
#include "io/lines.h"

namespace wordlaws {

// This is a Filter that works a line at a time.
class LineFilter : public Filter {
 public:
  explicit LineFilter(Stream stream) : Filter(std::move(stream)), lines_(input(), /*longest=*/std::size_t{16} << 20) {}

 protected:
  virtual void take_line(std::string_view line, Bytes& out) = 0;
  virtual void take_end(Bytes& out) = 0;
  std::uint64_t line_number() const { return lines_.number(); }
  Error fault(std::string_view message) const { return lines_.fault(message); }
  Error fault_at(std::uint64_t line, std::string_view message) const { return lines_.fault(message, line); }

 private:
  bool produce(Bytes& out) final {
    while (out.size() < 1 << 16) {
      const auto line = lines_.next();
      if (!line) {
        take_end(out);
        return false;
      }
      take_line(*line, out);
    }
    return true;
  }

  LineReader lines_;
};

// Appends a token and its line feed. White space within it becomes ▁.
void append_token(Bytes& out, std::string_view token);

}  // namespace wordlaws
