// One self-contained HTML page. All text is escaped, and the page forbids scripts and other files.
#pragma once

#include "report/report.h"

namespace wordlaws {

class Page {
 public:
  explicit Page(std::string_view title);

  void add_heading(std::string_view text);
  void add_figure(const Figure& figure, std::string_view description);
  void add_table(const std::vector<std::string>& columns, const std::vector<Summary>& rows);
  // Adds a row for each key.
  void add_pairs(const Json::Object& pairs);
  // The arguments are quoted for a POSIX shell.
  void add_command(const std::vector<std::string>& arguments);

  std::string html() const { return html_ + "</body></html>\n"; }

 private:
  std::string html_;
};

}  // namespace wordlaws
