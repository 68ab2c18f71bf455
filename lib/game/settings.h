// Everything that decides a run, and its form as options and as a config file.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "language/prior.h"
#include "nn/kernels.h"

namespace wordlaws {

enum class ReceiverKind { kLstm, kGru, kStack };
enum class MeaningCoder { kLinear, kLstm, kLstmLinear, kLstmBlind };
enum class ObjectiveKind { kReinforce, kJoint, kVae };
enum class BaselineKind { kRunning, kPerInput };
enum class Device { kCpu, kCuda };

struct Settings {
  std::string space = "zipf:100";
  std::optional<double> test_fraction;  // a tenth for attributes and Dyck strings, and otherwise none
  MeaningCoder meaning_coder = MeaningCoder::kLinear;
  int alphabet = 4, max_length = 8;
  FinalEos final_eos = FinalEos::kForced;
  double noise = 0;

  nn::CellKind sender = nn::CellKind::kLstm;
  ReceiverKind receiver = ReceiverKind::kLstm;
  nn::Branching branching = nn::Branching::kLearned;
  double pop_bound = 2, push_bound = 2, read_bound = 2;
  int hidden = 128, receiver_hidden = 0, embedding = 32;
  bool layer_norm = false;

  ObjectiveKind objective = ObjectiveKind::kReinforce;
  std::string prior = "learned";
  std::optional<double> beta;  // REWO if there is none
  double rewo_target = 0.3;
  BaselineKind baseline = BaselineKind::kRunning;
  std::optional<double> entropy;
  double length_penalty = 0, loss_divisor = 1;
  bool impatient = false, lazy = false;

  int batch = 512;
  double learning_rate = 1e-3, l2 = 0;
  std::uint64_t seed = 1, steps = 1000, report_every = 500, dump_every = 0;
  std::optional<nn::Precision> precision;  // the faster on the device
  Device device = Device::kCpu;

  MessageSpace messages() const { return {alphabet, max_length, final_eos}; }
  // The positions that the sender chooses.
  int chosen() const { return max_length - (final_eos == FinalEos::kForced ? 1 : 0); }
  bool has_prior() const { return objective != ObjectiveKind::kReinforce; }
  bool learns_prior() const { return has_prior() && prior == "learned"; }
  bool reads_sequences() const { return meaning_coder != MeaningCoder::kLinear; }
  bool writes_sequences() const {
    return meaning_coder == MeaningCoder::kLstm || meaning_coder == MeaningCoder::kLstmBlind;
  }
};

struct SettingField {
  // A run may be resumed with other values of kProgress fields, and runs that differ only in kSeed are replicates.
  enum Role { kGame, kSeed, kProgress };
  std::string name, metavar, help;  // a flag has no metavar
  std::function<void(Settings&, std::string_view)> parse;
  std::function<std::string(const Settings&)> print;
  Role role = kGame;
  // If set, the field has an effect only where this holds; `otherwise` completes "has no effect ...".
  bool (*applies)(const Settings&) = nullptr;
  std::string otherwise{};
};

const std::vector<SettingField>& setting_fields();
// Throws UsageError if there is none.
const SettingField& setting_field(std::string_view name);

// Fills in the defaults that depend on other settings, and throws UsageError if they contradict each other.
void settle(Settings& settings);

}  // namespace wordlaws
