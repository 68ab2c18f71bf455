// An analysis as one result, which can be shown as a table, a summary or a figure.
#pragma once

#include <functional>
#include <string>

#include "io/table.h"
#include "laws/fit.h"
#include "plot/figure.h"

namespace wordlaws {

// Results and the settings behind them. A figure that cannot be computed is null, with the reason under its key in
// `notes`.
class Summary {
 public:
  void set(std::string key, Json value) { values_.emplace_back(std::move(key), std::move(value)); }
  void remark(std::string key, std::string text) { notes_.emplace_back(std::move(key), std::move(text)); }

  template <class T>
  void set(const std::string& key, const Estimate<T>& estimate) {
    set(key, Json(estimate.value));
    if (!estimate.value) remark(key, estimate.reason);
  }
  // `sign` times the slope under `key`, with the range as PREFIX_fit and R² as PREFIX_r2.
  void set_fit(const std::string& key, const std::string& prefix, const Estimate<PowerLaw>& fit, double sign);

  // Gives back the memory of all other values, and of the notes.
  void keep_only(const std::vector<std::string>& keys);

  // Null if there is no such key.
  Json get(std::string_view key) const;
  const Json::Object& values() const { return values_; }
  const Json::Object& notes() const { return notes_; }
  Json json(bool with_version = true) &&;
  // Shows the notes on stderr, each after `prefix`.
  void tell_notes(std::string_view prefix = "") const;

 private:
  Json::Object values_, notes_;
};

// A row for each summary, with the keys `figures` and then `labels` as its columns.
Table summary_table(std::vector<Summary> rows, const std::vector<std::string>& figures,
                    const std::vector<std::string>& labels);
// All of them in one, as an array under `key`.
Summary summary_of_rows(const std::string& key, std::vector<Summary> rows);

// Each form is made only if it is asked for.
struct Report {
  std::function<Table()> table;
  std::function<Summary()> summary;
  std::function<Figure()> figure;
};

// Draws the figure, if one is asked for, and then prints the table or the summary.
void publish(const Report& report, const OutputOptions& options);

}  // namespace wordlaws
