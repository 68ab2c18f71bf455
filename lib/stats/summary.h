// Results by name, with the settings behind them. A statistic that cannot be computed is null, and has the reason under
// its key in the notes.
#pragma once

#include "io/json.h"
#include "stats/fit.h"

namespace wordlaws {

// Unless the points of a fit are expected to scatter, a low R² gets a note.
enum class Scatter { kUnexpected, kExpected };

class Summary {
 public:
  void set(std::string key, Json value) { values_.emplace_back(std::move(key), std::move(value)); }
  void remark(std::string key, std::string text) { notes_.emplace_back(std::move(key), std::move(text)); }

  template <class T>
  void set(const std::string& key, const Estimate<T>& estimate) {
    set(key, Json(estimate.value));
    if (!estimate.value) remark(key, estimate.reason);
  }
  void set(const std::string& key, const Estimate<Interval>& estimate);
  // Sets `sign` times the slope under `key`, with the range as PREFIX_fit and R² as PREFIX_r2.
  void set_fit(const std::string& key, const std::string& prefix, const Estimate<PowerLaw>& fit, double sign,
               Scatter scatter = Scatter::kUnexpected);
  void append(const Summary& other);

  // Gives back the memory of all other values, and of the notes.
  void keep_only(const std::vector<std::string>& keys);

  // Returns null if there is no such key.
  Json get(std::string_view key) const;
  // Returns the first note on a key, or nothing.
  std::string note_on(std::string_view key) const;
  const Json::Object& values() const { return values_; }
  const Json::Object& notes() const { return notes_; }
  Json json(bool with_version = true) &&;
  // Passes the notes to the context.
  void tell_notes() const;

 private:
  Json::Object values_, notes_;
};

}  // namespace wordlaws
