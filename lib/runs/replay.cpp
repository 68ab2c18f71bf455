#include "runs/replay.h"

#include <filesystem>

#include "game/kernels/cpu.h"
#include "runs/checkpoint.h"
#include "runs/evaluation.h"
#include "runs/run_files.h"

namespace wordlaws {
namespace {

std::string checkpoint_in(const std::string& folder) {
  if (!std::filesystem::is_directory(folder))
    throw UsageError("--stochastic and --strengths need the directory of a run of ecgame-train");
  return RunFiles{folder}.checkpoint();
}

struct Replay {
  Replay(const std::string& folder, Part wanted) : checkpoint(checkpoint_in(folder)), part(wanted) {
    if (part != Part::kAll && std::count(space.is_test.begin(), space.is_test.end(), true) == 0)
      throw UsageError("--split has no effect on a run with no test meanings");
    checkpoint.restore(model);
  }
  bool wants(const Utterance& said) const { return part == Part::kAll || said.is_test == (part == Part::kTest); }

  Checkpoint checkpoint;
  Part part;
  Space space = checkpoint.space();
  std::unique_ptr<nn::Backend> backend = make_cpu_backend();
  Model model{*backend, checkpoint.settings(), space, nn::Use::kEvaluation};
};

}  // namespace

void write_spoken(const std::string& folder, Part part, const SpeechOptions& options, const Sink& sink) {
  Replay replay(folder, part);
  Language language = language_of(replay.model);
  std::vector<int> meanings;
  for (int i = 0; i < replay.space.size(); ++i) {
    if (replay.wants(language.utterances[i])) meanings.push_back(i);
  }
  std::erase_if(language.utterances, [&](const Utterance& said) { return !replay.wants(said); });
  const TokenWriter writer(language, options);
  writer.for_each_piece([&](std::span<const int> rows, std::uint64_t first) {
    std::vector<int> drawn;
    for (const int row : rows) drawn.push_back(meanings[row]);
    std::string text;
    play_sample(replay.model, drawn, options.seed, first, [&](const Game& game) {
      for (const Utterance& said : game.utterances()) text += writer.lines_of(said);
    });
    sink(text);
  });
}

Table stack_action_table(const std::string& folder, Part part) {
  Replay replay(folder, part);
  if (!replay.model.settings.receiver.has_stack)
    throw Error(folder + ": its receiver has no stack, and so no strengths");
  struct Step {
    std::size_t position, symbol;
    std::array<float, 3> actions;
    std::string meaning;
  };
  std::vector<Step> steps;
  play_all(replay.model, [&](const Game& game) {
    const auto said = game.utterances();
    const auto actions = game.stack_actions();
    for (std::size_t row = 0; row < said.size(); ++row) {
      for (std::size_t i = 0; replay.wants(said[row]) && i < actions[row].size(); ++i) {
        steps.push_back({i + 1, static_cast<std::size_t>(said[row].message[i]), actions[row][i], said[row].meaning});
      }
    }
  });
  const std::size_t rows = steps.size();
  auto write_row = [steps = std::move(steps)](std::size_t row, RowWriter& out) {
    out.count(steps[row].position).count(steps[row].symbol);
    for (const double strength : steps[row].actions) out.cell(std::round(strength * 1e6) / 1e6);
    out.text(steps[row].meaning);
  };
  return {{"position", "symbol", "pop", "push", "read", "meaning"}, rows, std::move(write_row)};
}

}  // namespace wordlaws
