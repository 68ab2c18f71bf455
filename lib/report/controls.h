// Null models: sequences of a text's length that keep some of what it has, to show what its figures owe to the rest.
#pragma once

#include "laws/spread.h"
#include "processes/process.h"
#include "report/three_laws.h"

namespace wordlaws {

struct NullModel {
  enum Kind { kShuffle, kShuffleWithin, kShuffleBlocks, kSimon, kPitmanYor, kHybrid };
  // shuffle, shuffle-within, shuffle-blocks:N, simon, pitman-yor or hybrid. Throws UsageError.
  explicit NullModel(std::string_view text);

  std::string name;
  Kind kind;
  std::uint64_t block = 0;
};

class Control {
 public:
  Control(const NullModel& model, const CountedText& text, const ThreeLaws& laws, const LawOptions& options,
          std::uint64_t replicates);

  // The fitted parameters, and for each figure where the text's falls among the replicates'.
  Json summary() const;
  std::vector<Summary> rows() const;
  // Puts its 95% bands behind the three panels.
  void add_bands(Figure& figure, std::size_t colour) const;

 private:
  NullModel model_;
  const ThreeLaws& laws_;
  Json::Object parameters_;
  std::vector<Spread> figures_;
  std::array<std::vector<Spread>, 3> curves_;  // of each panel, at the text's points
};

}  // namespace wordlaws
