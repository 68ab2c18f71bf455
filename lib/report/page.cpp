#include "report/page.h"

#include <fmt/core.h>

#include <cmath>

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

// Four digits are as many as a reader can use.
std::string number_text(const Json& value) {
  if (const auto* items = std::get_if<Json::Array>(&value.value()))
    return items->size() == 2 ? number_text((*items)[0]) + " to " + number_text((*items)[1]) : value.dump();
  const auto* real = std::get_if<double>(&value.value());
  return value.is_null()                                                           ? "–"
         : real != nullptr && *real != std::floor(*real) && std::abs(*real) < 1000 ? fmt::format("{:.4g}", *real)
                                                                                   : value.dump();
}

// A p-value is 0 only because it is too small for a double.
std::string result_text(std::string_view key, const Json& value) {
  const bool is_p = key == "p" || key.starts_with("p_") || key.ends_with("_p");
  const auto* real = std::get_if<double>(&value.value());
  return is_p && real != nullptr && *real < 1e-300 ? "< 1e-300" : number_text(value);
}

std::string html_cell(std::string_view key, const Json& value) {
  if (const auto* text = std::get_if<std::string>(&value.value()))
    return "<td><bdi>" + html_text(*text) + "</bdi></td>";
  return "<td class=n>" + html_text(result_text(key, value)) + "</td>";
}

std::string shell_word(const std::string& word) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string::npos) return word;
  // What cannot be shown is spelt out.
  const bool is_shown = printable(word) == word;
  std::string quoted = is_shown ? "'" : "$'";
  for (const char c : word) {
    quoted += !is_shown && kPlain.find(c) == std::string_view::npos
                  ? fmt::format("\\x{:02x}", static_cast<unsigned char>(c))
              : c == '\'' ? R"('\'')"
                          : std::string(1, c);
  }
  return quoted + "'";
}

}  // namespace

Page::Page(std::string_view title)
    : html_(fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{1}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>
body {{ font: 15px/1.45 system-ui, sans-serif; max-width: 1100px; margin: 2em auto; padding: 0 1em; color: #111; background: #fff }}
h1 {{ font-size: 1.5em; overflow-wrap: anywhere }} h2 {{ font-size: 1.15em; margin-top: 1.8em }} img {{ width: 100% }}
div {{ overflow-x: auto }} table {{ border-collapse: collapse }} th, td {{ padding: .2em .7em; border-bottom: 1px solid #ddd; text-align: left }}
.n {{ text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }} pre {{ background: #f3f3f3; padding: .8em; white-space: pre-wrap }}
</style></head><body>
<h1>{0}</h1>
)",
                        html_text(title), kPagePolicy)) {}

void Page::add_heading(std::string_view text) { html_ += "<h2>" + html_text(text) + "</h2>\n"; }

// As an image, whatever the SVG holds cannot act on the page.
void Page::add_figure(const Figure& figure, std::string_view description) {
  html_ += "<img alt=\"" + html_text(description) + "\" src=\"data:image/svg+xml,";
  for (const char c : render(figure, Medium::kSvg)) {
    html_ += c < ' ' || std::string_view("%#\"&<>").find(c) != std::string_view::npos
                 ? fmt::format("%{:02X}", static_cast<unsigned char>(c))
                 : std::string(1, c);
  }
  html_ += "\">\n";
}

void Page::add_table(const std::vector<std::string>& columns, const std::vector<Summary>& rows) {
  html_ += "<div><table><tr>";
  for (const std::string& column : columns) {
    const bool is_text = rows.empty() || std::holds_alternative<std::string>(rows.back().get(column).value());
    html_ += (is_text ? "<th>" : "<th class=n>") + html_text(column) + "</th>";
  }
  for (const Summary& row : rows) {
    html_ += "</tr>\n<tr>";
    for (const std::string& column : columns) html_ += html_cell(column, row.get(column));
  }
  html_ += "</tr></table></div>\n";
}

void Page::add_pairs(const Json::Object& pairs) {
  html_ += "<div><table>";
  for (const auto& [key, value] : pairs) {
    const auto* text = std::get_if<std::string>(&value.value());
    html_ += "<tr><th>" + html_text(key) + "</th>" + html_cell(key, text != nullptr ? *text : result_text(key, value)) +
             "</tr>\n";
  }
  html_ += "</table></div>\n";
}

void Page::add_command(const std::vector<std::string>& arguments) {
  std::string line;
  for (const std::string& argument : arguments) line += (line.empty() ? "" : " ") + shell_word(argument);
  html_ += "<pre>" + html_text(line) + "</pre>\n";
}

}  // namespace wordlaws
