// Everything that decides a run, and its form as options and as a config file.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "game/estimators/objective.h"
#include "game/estimators/prior.h"

namespace wordlaws {

enum class Device { kCpu, kCuda };
enum class Frozen { kNone, kSender, kReceiver };

struct Settings : GameSettings {
  double learning_rate = 1e-3, l2 = 0;
  std::optional<double> sender_learning_rate, receiver_learning_rate;

  int senders = 1, receivers = 1;
  std::uint64_t reset_every = 0, generations = 1, imitation_steps = 100, listening_steps = 100;
  std::string sender_from, receiver_from;
  Frozen freeze = Frozen::kNone;
  std::optional<double> stop_at;

  std::uint64_t seed = 1, steps = 1000, report_every = 500, dump_every = 0;
  std::optional<nn::Precision> precision;  // By default it is the faster on the device.
  Device device = Device::kCpu;

  bool has_prior() const { return objective_type(objective).has_prior; }
  bool learns_prior() const { return has_prior() && prior == kLearnedPrior; }
  bool has_beta() const { return objective_type(objective).has_beta; }
};

struct SettingField {
  // A run may be resumed with other values of kProgress fields, and runs that differ only in kSeed are replicates.
  // A kShorthand field sets some kGame ones, and is never printed.
  enum Role { kGame, kSeed, kProgress, kShorthand };
  std::string name, metavar, help;  // A flag has no metavar.
  std::function<void(Settings&, std::string_view)> parse;
  std::function<std::string(const Settings&)> print;
  Role role = kGame;
  // If set, the field has an effect only where this holds; `otherwise` completes "has no effect ...".
  bool (*applies)(const Settings&) = nullptr;
  std::string otherwise{};
  std::string details{};  // The manual adds these sentences to the help.
};

const std::vector<SettingField>& setting_fields();
// Throws UsageError if there is none.
const SettingField& setting_field(std::string_view name);

// Fills in the defaults that depend on other settings, and throws UsageError if they contradict each other.
void settle(Settings& settings);

}  // namespace wordlaws
