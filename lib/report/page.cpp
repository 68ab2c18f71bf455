#include "report/page.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "core/parallel.h"
#include "io/encoding.h"
#include "report/plot/draw.h"
#include "text/detect.h"

namespace wordlaws {
namespace {

std::string html_text(std::string_view text) {
  std::string html;
  for (const char c : printable(text))
    html += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '"' ? "&quot;" : std::string(1, c);
  return html;
}

// The error has two digits, and the value as many places.
std::string with_error(double value, double error) {
  if (error <= 0) return readable(value);
  const int places = std::clamp(1 - static_cast<int>(std::floor(std::log10(error))), 0, 8);
  if (places == 0) return readable(std::round(value)) + " ± " + readable(std::round(error));
  return fmt::format("{:.{}f} ± {:.{}f}", value, places, error, places);
}

std::string html_cell(const Summary& row, const std::string& key) {
  const Json value = row.get(key), error = row.get(key + "_error");
  if (std::holds_alternative<std::string>(value.value()))
    return "<td><bdi>" + html_text(value.string()) + "</bdi></td>";
  const bool has_error = !error.is_null() && !value.is_null() && !std::holds_alternative<std::string>(error.value());
  return "<td class=n>" + html_text(has_error ? with_error(value.real(), error.real()) : result_text(key, value)) +
         "</td>";
}

// As an image, whatever the SVG holds cannot act on the page.
std::string html_image(const Panel& panel) {
  const double height = panel.y.categories.empty() ? 3.3 : 0.9 + 0.19 * static_cast<double>(panel.y.categories.size());
  const std::string description = fmt::format("{} {} {}", panel.title, panel.y.label, panel.x.label);
  std::string html = "<img alt=\"" + html_text(description) + "\" src=\"data:image/svg+xml,";
  for (const char c : render({{panel}, "", std::pair{3.7, height}}, Medium::kSvg)) {
    html += c < ' ' || std::string_view("%#\"&<>").contains(c) ? fmt::format("%{:02X}", static_cast<unsigned char>(c))
                                                               : std::string(1, c);
  }
  return html + "\">\n";
}

std::string shell_word(const std::string& word) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string::npos) return word;
  // What cannot be shown is spelt out.
  const bool is_shown = printable(word) == word;
  std::string quoted = is_shown ? "'" : "$'";
  for (const char c : word) {
    quoted += !is_shown && !kPlain.contains(c) ? fmt::format("\\x{:02x}", static_cast<unsigned char>(c))
              : c == '\''                      ? R"('\'')"
                                               : std::string(1, c);
  }
  return quoted + "'";
}

}  // namespace

std::string readable(const Json& value) {
  const double real = value.real();
  if (std::abs(real) < 1000 || std::abs(real) >= 1e15) return fmt::format("{:.4g}", real);
  std::string digits = fmt::format("{:.0f}", real);
  for (std::size_t end = digits.size(); end > (real < 0 ? 4U : 3U); end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string result_text(std::string_view key, const Json& value) {
  if (value.is_null()) return "–";
  if (const auto* text = std::get_if<std::string>(&value.value())) return *text;
  if (const auto* truth = std::get_if<bool>(&value.value())) return *truth ? "yes" : "no";
  if (const auto* items = std::get_if<Json::Array>(&value.value()))
    return items->size() == 2 ? result_text(key, (*items)[0]) + " to " + result_text(key, (*items)[1]) : value.dump();
  if (key == "seed") return value.dump();
  // A p-value is 0 only because it is too small for a double.
  const bool is_p = key == "p" || key.starts_with("p_") || key.ends_with("_p");
  return is_p && value.real() < 1e-300 ? "< 1e-300" : readable(value);
}

Page::Page(std::string_view title)
    : html_(fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{1}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>
body {{ font: 16px/1.5 system-ui, sans-serif; max-width: 1120px; margin: 2em auto; padding: 0 1em; color: #111; background: #fff }}
h1 {{ font-size: 1.5em }} h2, summary {{ font-size: 1.15em; font-weight: bold; margin-top: 1.8em }} summary {{ cursor: pointer }}
h1, p, dd, pre {{ overflow-wrap: anywhere }} p, dl, figcaption {{ max-width: 48em }} dt {{ font-weight: 600 }} dd {{ margin: 0 0 .5em 1em }}
figure {{ margin: 1em 0 }} figcaption {{ color: #444; font-size: .92em }} img {{ width: 100%; max-width: 460px }}
.panels {{ display: grid; grid-template-columns: repeat(auto-fill, minmax(300px, 1fr)); gap: .3em }}
.table {{ overflow: auto; max-height: 80vh; font-size: .92em }} table {{ border-collapse: separate; border-spacing: 0 }}
th, td {{ padding: .2em .7em; border-bottom: 1px solid #ddd; text-align: left; background: #fff; white-space: nowrap }}
th {{ position: sticky; top: 0; z-index: 1; white-space: normal; vertical-align: bottom; border-color: #888 }}
tr > :first-child {{ position: sticky; left: 0; white-space: normal; overflow-wrap: anywhere; min-width: 8.5em; max-width: 40vw; padding-left: 0 }}
tr > th:first-child {{ z-index: 2 }} .n {{ text-align: right; font-variant-numeric: tabular-nums }}
pre {{ background: #f3f3f3; padding: .8em; white-space: pre-wrap }}
</style></head><body>
<h1>{0}</h1>
)",
                        html_text(title), kPagePolicy)) {}

void Page::add_heading(std::string_view text) { html_ += "<h2>" + html_text(text) + "</h2>\n"; }

void Page::add_paragraph(std::string_view text) { html_ += "<p>" + html_text(text) + "</p>\n"; }

void Page::add_figure(const Figure& figure, std::string_view caption) {
  std::vector<std::string> images(figure.panels.size());
  parallel_for(images.size(), [&](std::size_t i) { images[i] = html_image(figure.panels[i]); });
  html_ += fmt::format("<figure><div class=panels>\n{}</div><figcaption>{}</figcaption></figure>\n",
                       fmt::join(images, ""), html_text(caption));
}

void Page::add_table(const std::vector<Column>& columns, const std::vector<Summary>& rows) {
  html_ += "<div class=table><table><tr>";
  for (const Column& column : columns) {
    const bool is_text = std::any_of(rows.begin(), rows.end(), [&](const Summary& row) {
      return std::holds_alternative<std::string>(row.get(column.key).value());
    });
    html_ += (is_text ? "<th>" : "<th class=n>") + html_text(column.heading) + "</th>";
  }
  for (const Summary& row : rows) {
    html_ += "</tr>\n<tr>";
    for (const Column& column : columns) html_ += html_cell(row, column.key);
  }
  html_ += "</tr></table></div>\n";
}

void Page::add_definitions(const Pairs& pairs) {
  html_ += "<dl>\n";
  for (const auto& [term, text] : pairs)
    html_ += "<dt>" + html_text(term) + "</dt><dd><bdi>" + html_text(text) + "</bdi></dd>\n";
  html_ += "</dl>\n";
}

void Page::begin_fold(std::string_view heading) { html_ += "<details><summary>" + html_text(heading) + "</summary>\n"; }

void Page::add_command(const std::vector<std::string>& arguments) {
  std::string line;
  for (const std::string& argument : arguments) line += (line.empty() ? "" : " ") + shell_word(argument);
  html_ += "<pre>" + html_text(line) + "</pre>\n";
}

}  // namespace wordlaws
