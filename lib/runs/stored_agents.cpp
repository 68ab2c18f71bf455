#include "runs/stored_agents.h"

#include <fmt/format.h>

#include <filesystem>

#include "core/context.h"
#include "core/error.h"
#include "game/estimators/gumbel.h"
#include "runs/checkpoint.h"
#include "runs/run_files.h"

namespace wordlaws {
namespace {

// These serve only one way of training, which the stored agent need not have had.
bool may_be_new(const std::string& name) {
  return name.starts_with("critic.") || name.starts_with("prior.") || name == kLogTemperature;
}

// In a folder of runs by seed, each seed has its own.
std::string source_for(const std::string& given, std::uint64_t seed) {
  const std::string own = fmt::format("{}/seed-{}", given, seed);
  return !given.empty() && std::filesystem::is_directory(own) ? own : given;
}

// A member of a population takes the stored one of its own number, or else the first.
void load(std::deque<Agent>& agents, const std::string& source, const char* option) {
  if (source.empty()) return;
  const TensorFile file = std::filesystem::is_directory(source) ? TensorFile::read(RunFiles{source}.checkpoint())
                                                                : TensorFile::read(source, TensorFile::Writer::kAny);
  for (Agent& agent : agents) {
    for (const nn::Tensor& tensor : agent.tensors()) {
      const std::string& plain = tensor.shape.name;
      const std::string name = file.has(agent.prefix + plain) ? agent.prefix + plain : plain;
      if (!file.has(name) && may_be_new(plain)) continue;
      if (!file.has(name) || file.shape(name) != tensor.shape.extents()) {
        throw Error(fmt::format(
            "{} {}: it has no {} of the size that these settings need; give the agent its own sizes, cell and task",
            option, source, plain));
      }
      agent.write(tensor, Agent::kValues, file.get<float>(name, tensor.shape.extents()));
    }
    // A layer that was left out would make another agent of it.
    for (const std::string& name : file.names()) {
      const std::string role = std::string_view(option) == "--sender-from" ? "sender." : "receiver.";
      const auto is_it = [&](const nn::Tensor& tensor) { return tensor.shape.name == name; };
      const bool is_unused =
          name.starts_with(role) && std::none_of(agent.tensors().begin(), agent.tensors().end(), is_it);
      if (is_unused && !may_be_new(name) && !name.starts_with("receiver.actions."))
        throw Error(fmt::format("{} {}: it has {}, which these settings have no place for", option, source, name));
    }
  }
}

}  // namespace

Space space_of_run(const Settings& settings) {
  Space space = make_space(settings, settings.seed);
  bool has_split = false;
  for (const std::string& given : {settings.sender_from, settings.receiver_from}) {
    const std::string source = source_for(given, settings.seed);
    if (source.empty() || !std::filesystem::is_directory(source)) continue;
    const Space stored = Checkpoint(RunFiles{source}.checkpoint()).space();
    if (!space.is_like(stored))
      throw Error(source + " was trained on meanings of another kind, or with their values in another order");
    if (!space.has_same_meanings(stored) || settings.test_fraction == 0.0) continue;
    if (has_split && space.is_test != stored.is_test)
      note("the two runs held out different meanings, so the receiver has seen some of the sender's test meanings");
    if (!std::exchange(has_split, true)) space.is_test = stored.is_test;
  }
  return space;
}

void load_stored_agents(Model& model) {
  load(model.schedule->senders, source_for(model.settings.sender_from, model.settings.seed), "--sender-from");
  load(model.schedule->receivers, source_for(model.settings.receiver_from, model.settings.seed), "--receiver-from");
}

std::optional<Settings> settings_to_inherit(const std::string& source) {
  if (!std::filesystem::is_directory(source)) return std::nullopt;
  Settings settings = RunFiles{with_runs_below({source}).front()}.read_settings();
  for (const char* name : {"senders", "receivers", "reset-every", "generations", "sender-from", "receiver-from",
                           "freeze", "stop-at", "dump-every", "precision", "device"})
    setting_field(name).parse(settings, setting_field(name).print(Settings()));
  return settings;
}

}  // namespace wordlaws
