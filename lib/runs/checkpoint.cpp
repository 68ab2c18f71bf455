#include "runs/checkpoint.h"

#include <fmt/format.h>

#include <numeric>

#include "core/error.h"
#include "core/parse.h"
#include "io/json.h"
#include "runs/config.h"

namespace wordlaws {
namespace {

constexpr const char* kFormatVersion = "1";
// It counts the steps of each agent's optimiser. Where it is missing, each has taken all of the run's.
constexpr const char* kUpdates = "wordlaws.updates";
using Shape = TensorFile::Shape;
using Indices = std::vector<std::int64_t>;

constexpr std::array<std::pair<const char*, float ObjectiveState::*>, 5> kStateTensors{
    {{"baseline", &ObjectiveState::baseline},
     {"beta", &ObjectiveState::beta},
     {"recent_loss", &ObjectiveState::recent_loss},
     {"annealing", &ObjectiveState::annealing},
     {"wordlaws.accuracy", &ObjectiveState::accuracy}}};

// These arrays are stored of each tensor, each with what goes before its name.
constexpr std::array<std::pair<const char*, Agent::Array>, 3> kStoredArrays{
    {{"", Agent::kValues}, {"adam.exp_avg.", Agent::kFirstMoment}, {"adam.exp_avg_sq.", Agent::kSecondMoment}}};

void put_agents(TensorFile& file, const Model& model) {
  // The layers that are trained then take the place of these.
  for (const nn::LinearShape& layer : optional_layers(model.settings)) {
    for (const nn::TensorShape& shape : {layer.weight(), layer.bias()})
      file.put(shape.name, shape.extents(), shape.first_values(model.settings.seed));
  }
  Indices updates;
  for (const Agent* agent : model.schedule->agents()) {
    for (const nn::Tensor& tensor : agent->tensors()) {
      for (const auto& [prefix, array] : kStoredArrays)
        file.put(prefix + agent->prefix + tensor.shape.name, tensor.shape.extents(), agent->read(tensor, array));
    }
    updates.push_back(static_cast<std::int64_t>(agent->updates));
  }
  file.put(kUpdates, {updates.size()}, updates);
}

void put_space(TensorFile& file, const Space& space, const Settings& settings) {
  const std::uint64_t size = space.frequencies.size(), width = space.width;
  Indices meanings, offsets;
  std::array<Indices, 2> sets;
  double trained = 0;
  for (int i = 0; i < space.size(); ++i) {
    meanings.insert(meanings.end(), space.meaning(i).begin(), space.meaning(i).end());
    if (settings.writes_sequences()) meanings.push_back(0);
    sets[space.is_test[i] ? 1 : 0].push_back(i);
    trained += space.is_test[i] ? 0 : space.frequencies[i];
  }
  std::vector<float> weights;
  for (const std::int64_t i : sets[0]) weights.push_back(static_cast<float>(space.frequencies[i] / trained));
  for (int i = 0; i < space.width; ++i) offsets.push_back(i * space.classes);
  file.put("space.meanings", {size, meanings.size() / size}, meanings);
  if (!settings.writes_sequences()) file.put("space.offsets", {width}, offsets);
  file.put("train_set", {sets[0].size()}, sets[0]);
  file.put("test_set", {sets[1].size()}, sets[1]);
  file.put("weights", {weights.size()}, weights);
  file.put("wordlaws.weights", {size}, space.frequencies);
  Json::Array labels;
  for (const auto& column : space.labels) labels.emplace_back(Json::Array(column.begin(), column.end()));
  file.metadata["labels"] = Json(labels).dump();
  if (space.dimensions > 0) file.metadata["features_digest"] = std::to_string(space.digest);
}

}  // namespace

void save_checkpoint(const Model& model, const std::string& path) {
  TensorFile file;
  file.metadata = {{"format_version", kFormatVersion},
                   {"version", WORDLAWS_VERSION},
                   {"settings", config_text(model.settings)},
                   {"step", std::to_string(model.step)}};
  put_space(file, model.space, model.settings);
  put_agents(file, model);
  const ObjectiveState state = model.environment.read_state();
  for (const auto& [name, member] : kStateTensors) file.put(name, {}, std::vector{state.*member});
  file.put("steps", {}, std::vector{static_cast<float>(model.step)});
  file.put(
      "input_baselines", {model.space.frequencies.size()},
      model.environment.backend.download(model.environment.memory.input_baselines, model.space.frequencies.size()));
  file.write(path);
}

Checkpoint::Checkpoint(const std::string& path) : file_(TensorFile::read(path)) {
  if (const std::string& version = file_.metadata["format_version"]; version != kFormatVersion) {
    throw Error(fmt::format("{}: a checkpoint of format {}, and this program reads format {}; use a later wordlaws",
                            path, in_quotes(version), kFormatVersion));
  }
  settings_ = settings_from(path, file_.metadata["settings"]);
  step_ = parse_count(file_.metadata["step"]);
}

Space Checkpoint::space() const {
  const Shape& shape = file_.shape("space.meanings");
  const auto meanings = file_.get<std::int64_t>("space.meanings", shape);
  Space space;
  if (settings_.space.starts_with(kVectorsPrefix)) {
    space = read_vectors(settings_.space.substr(kVectorsPrefix.size()));
    if (std::to_string(space.digest) != file_.metadata.at("features_digest"))
      throw Error(settings_.space + ": these are not the vectors that the run was trained on");
    space.values.clear();
  }
  space.width = static_cast<int>(shape.at(1)) - (settings_.writes_sequences() ? 1 : 0);
  for (std::size_t i = 0; i < meanings.size(); ++i) {
    if (static_cast<int>(i % shape[1]) < space.width) space.values.push_back(static_cast<int>(meanings[i]));
    space.classes = std::max(space.classes, static_cast<int>(meanings[i]) + 1);
  }
  space.frequencies = file_.get<double>("wordlaws.weights", {shape[0]});
  space.is_test.resize(shape[0]);
  for (const std::int64_t i : file_.get<std::int64_t>("test_set", file_.shape("test_set"))) space.is_test.at(i) = true;
  const Json labels = Json::parse(file_.metadata.at("labels"));
  for (const Json& column : labels.array()) {
    auto& names = space.labels.emplace_back();
    for (const Json& name : column.array()) names.push_back(name.string());
  }
  return space;
}

void Checkpoint::restore_agents(Model& model) const {
  const std::vector<Agent*> agents = model.schedule->agents();
  const Indices updates = file_.has(kUpdates) ? file_.get<std::int64_t>(kUpdates, {agents.size()})
                                              : Indices(agents.size(), static_cast<std::int64_t>(step_));
  auto next_updates = updates.begin();
  for (Agent* agent : agents) {
    for (const nn::Tensor& tensor : agent->tensors()) {
      for (const auto& [prefix, array] : kStoredArrays)
        agent->write(tensor, array,
                     file_.get<float>(prefix + agent->prefix + tensor.shape.name, tensor.shape.extents()));
    }
    agent->updates = *next_updates++;
  }
  model.step = step_;
}

void Checkpoint::restore(Model& model) const {
  restore_agents(model);
  ObjectiveState state{};
  for (const auto& [name, member] : kStateTensors) state.*member = file_.get<float>(name, {})[0];
  const Environment& environment = model.environment;
  environment.backend.upload(environment.memory.state, {state});
  environment.backend.upload(environment.memory.input_baselines,
                             file_.get<float>("input_baselines", {model.space.frequencies.size()}));
}

}  // namespace wordlaws
