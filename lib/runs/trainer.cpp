#include "runs/trainer.h"

#include <fmt/format.h>

#include <chrono>

#include "core/context.h"
#include "core/error.h"
#include "runs/advice.h"
#include "runs/device.h"
#include "runs/evaluation.h"
#include "runs/stored_agents.h"

namespace wordlaws {
namespace {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

class Trainer {
 public:
  Trainer(Model& model, const CheckpointPolicy& policy)
      : model_(model), settings_(model_.settings), policy_(policy), directory_(policy.directory) {}

  TrainedRun run() {
    if (directory_ != nullptr) log_ = directory_->begin(settings_);
    const Stopwatch whole;
    const std::uint64_t first = model_.step;
    while (model_.step < settings_.steps && !has_reached_goal(settings_, log_)) {
      throw_if_cancelled();
      take_step();
      progress([&] { return describe_progress(whole.seconds() / static_cast<double>(model_.step - first)); });
      if (model_.step == settings_.steps) break;
      if (model_.step % settings_.report_every == 0 || is_dump_step())
        report(model_.step % settings_.report_every == 0);
      if (directory_ != nullptr) save_if_due();
    }
    Language language = report(log_.empty() || log_.back()["step"].count() < model_.step);
    end_progress();
    if (directory_ != nullptr) {
      directory_->save(model_);
      directory_->write_language(language, std::nullopt);
    }
    advise_on_result(model_, language, policy_.label);
    return {std::move(language), std::move(log_)};
  }

 private:
  void take_step() {
    const Stopwatch watch;
    if (!model_.train_step()) throw diverged(model_.step);
    unreported_seconds_ += watch.seconds();
    ++unreported_steps_;
  }

  bool is_dump_step() const { return settings_.dump_every > 0 && model_.step % settings_.dump_every == 0; }

  Language report(bool to_log) {
    Language language = language_of(model_);
    if (directory_ != nullptr && is_dump_step()) directory_->write_language(language, model_.step);
    if (!to_log) return language;
    Json::Object entry = log_entry(model_, language);
    entry.emplace_back("ms_per_step", std::round(1e6 * unreported_seconds_ / std::max(1.0, unreported_steps_)) / 1e3);
    unreported_seconds_ = unreported_steps_ = 0;
    log_.emplace_back(std::move(entry));
    if (directory_ != nullptr) directory_->append_to_log(log_.back());
    return language;
  }

  void save_if_due() {
    const bool stops = is_cancelled();
    if (!stops && since_saved_.seconds() < policy_.checkpoint_seconds) return;
    directory_->save(model_);
    since_saved_ = {};
    if (!stops) return;
    note(fmt::format("{}stopped and saved at step {}; continue with {}", policy_.label, model_.step,
                     policy_.label.empty() ? "--resume" : "the same command"));
    throw Cancelled();
  }

  std::string describe_progress(double seconds_a_step) const {
    const ObjectiveState state = model_.environment.read_state();
    const auto left = static_cast<std::uint64_t>(seconds_a_step * static_cast<double>(settings_.steps - model_.step));
    return fmt::format("{}step {}/{}  accuracy {:.3f}  length {:.1f}  {}:{:02}:{:02} left", policy_.label, model_.step,
                       settings_.steps, state.accuracy, state.length, left / 3600, left / 60 % 60, left % 60);
  }

  Model& model_;
  const Settings& settings_;
  const CheckpointPolicy& policy_;
  RunDirectory* directory_;
  double unreported_seconds_ = 0, unreported_steps_ = 0;
  Stopwatch since_saved_;
  std::vector<Json> log_;
};

}  // namespace

double check_fits(const nn::Backend& device, const Settings& settings, const Space& space) {
  check_sizes(settings, space);
  nn::SizingBackend sizing(device);
  const Model sized(sizing, settings, space, nn::Use::kTraining);
  check_memory(device, settings, sizing.bytes());
  return sizing.bytes();
}

TrainedRun run_training(nn::Backend& backend, const Settings& settings, const Space& space,
                        const CheckpointPolicy& policy) {
  // A run that is stored stops only between steps, where it can be saved.
  std::optional<Uninterrupted> between_steps;
  if (policy.directory != nullptr) between_steps.emplace();
  Model model(backend, settings, space, nn::Use::kTraining);
  if (policy.directory != nullptr && policy.directory->checkpoint()) {
    policy.directory->checkpoint().value().restore(model);
  } else {
    model.schedule->begin();
    load_stored_agents(model);
  }
  return Trainer(model, policy).run();
}

}  // namespace wordlaws
