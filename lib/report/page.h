// One self-contained HTML page. All text is escaped, and the page forbids scripts and other files.
#pragma once

#include "report/report.h"

namespace wordlaws {

// Returns a number as a reader wants it: with four digits, or whole with its thousands parted.
std::string readable(const Json& value);

class Page {
 public:
  struct Column {
    std::string key, heading;
  };
  using Pairs = std::vector<std::pair<std::string, std::string>>;

  explicit Page(std::string_view title);

  void add_heading(std::string_view text);
  void add_paragraph(std::string_view text);
  // Each panel is a picture of its own, so that they can stand one above another on a narrow screen.
  void add_figure(const Figure& figure, std::string_view caption);
  // The first column stays in sight. A value has its KEY_error beside it, where the row has one.
  void add_table(const std::vector<Column>& columns, const std::vector<Summary>& rows);
  void add_definitions(const Pairs& pairs);
  // The arguments are quoted for a POSIX shell.
  void add_command(const std::vector<std::string>& arguments);
  // What is added between these two is folded away.
  void begin_fold(std::string_view heading);
  void end_fold() { html_ += "</details>\n"; }

  std::string html() const { return html_ + "</body></html>\n"; }

 private:
  std::string html_;
};

// Returns a result as text, whatever its kind.
std::string result_text(std::string_view key, const Json& value);

}  // namespace wordlaws
