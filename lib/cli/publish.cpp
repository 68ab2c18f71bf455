#include "cli/publish.h"

#include "cli/console.h"
#include "core/error.h"
#include "io/output.h"
#include "report/plot/draw.h"

namespace wordlaws {

void check_targets(const OutputOptions& options) {
  declare_output("--plot", options.plot);
  declare_output("--report", options.page);
  check_plot_target(options.plot);
  if (options.page.empty()) return;
  if (!options.page.ends_with(".html") && !options.page.ends_with(".htm"))
    throw UsageError("--report: " + in_quotes(options.page) + " must end in .html");
  check_writable(options.page);
  check_plot_target("-");
}

void publish(const Report& report, const OutputOptions& options) {
  if (!options.page.empty()) write_file(options.page, report.page());
  if (!options.plot.empty()) draw(report.figure(), options);
  if (options.summary) report.summary().json().write_line(write_stdout);
  if (!options.wants_table()) return;
  if (report.lines) {
    report.lines(write_stdout);
  } else {
    write_table(report.table(), options.format, write_stdout);
  }
}

Figure styled(Figure figure, const OutputOptions& options) {
  if (!options.title.empty()) figure.title = options.title;
  if (options.size) figure.size = options.size;
  return figure;
}

void draw(Figure figure, const OutputOptions& options) {
  const std::string picture = render_for(styled(std::move(figure), options), options.plot);
  if (options.plot == "-") return write_stdout(picture);
  write_file(options.plot, picture);
}

}  // namespace wordlaws
