#include "game/checkpoint.h"

#include <fmt/core.h>

#include <numeric>

#include "core/error.h"
#include "core/parse.h"
#include "game/config.h"
#include "io/json.h"

namespace wordlaws {
namespace {

constexpr const char* kFormatVersion = "1";
using Shape = TensorFile::Shape;
using Indices = std::vector<std::int64_t>;

constexpr std::array<std::pair<const char*, float nn::Trend::*>, 5> kTrendTensors{
    {{"baseline", &nn::Trend::baseline},
     {"beta", &nn::Trend::beta},
     {"recent_loss", &nn::Trend::recent_loss},
     {"annealing", &nn::Trend::annealing},
     {"wordlaws.accuracy", &nn::Trend::accuracy}}};

Shape stored_shape(const nn::Tensor& tensor) {
  const auto rows = static_cast<std::uint64_t>(tensor.rows), columns = static_cast<std::uint64_t>(tensor.columns);
  return rows == 0 ? Shape{columns} : tensor.transposed ? Shape{columns, rows} : Shape{rows, columns};
}

std::vector<float> transposed_if(bool needed, std::vector<float> values, std::size_t columns) {
  if (!needed) return values;
  std::vector<float> result(values.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    result[i % columns * (values.size() / columns) + i / columns] = values[i];
  return result;
}

// The arrays that are stored of a tensor, with their names.
std::vector<std::pair<std::string, float*>> arrays_of(const nn::Tensor& tensor) {
  if (!tensor.trained) return {{tensor.name, tensor.values}};
  return {{tensor.name, tensor.values},
          {"adam.exp_avg." + tensor.name, tensor.first_moment},
          {"adam.exp_avg_sq." + tensor.name, tensor.second_moment}};
}

void put_space(TensorFile& file, const Space& space, const Settings& settings) {
  const std::uint64_t size = space.weights.size(), width = space.width;
  Indices meanings, offsets;
  std::array<Indices, 2> sets;
  double trained = 0;
  for (int i = 0; i < space.size(); ++i) {
    meanings.insert(meanings.end(), space.meaning(i).begin(), space.meaning(i).end());
    if (settings.writes_sequences()) meanings.push_back(0);
    sets[space.is_test[i] ? 1 : 0].push_back(i);
    trained += space.is_test[i] ? 0 : space.weights[i];
  }
  std::vector<float> weights;
  for (const std::int64_t i : sets[0]) weights.push_back(static_cast<float>(space.weights[i] / trained));
  for (int i = 0; i < space.width; ++i) offsets.push_back(i * space.classes);
  file.put("space.meanings", {size, meanings.size() / size}, meanings);
  if (!settings.writes_sequences()) file.put("space.offsets", {width}, offsets);
  file.put("train_set", {sets[0].size()}, sets[0]);
  file.put("test_set", {sets[1].size()}, sets[1]);
  file.put("weights", {weights.size()}, weights);
  file.put("wordlaws.weights", {size}, space.weights);
  Json::Array labels;
  for (const auto& column : space.labels) labels.emplace_back(Json::Array(column.begin(), column.end()));
  file.metadata["labels"] = Json(labels).dump();
}

}  // namespace

void save_checkpoint(const Model& model, const std::string& path) {
  nn::Backend& backend = model.backend;
  TensorFile file;
  file.metadata = {{"format_version", kFormatVersion},
                   {"version", WORDLAWS_VERSION},
                   {"settings", config_text(model.settings)},
                   {"step", std::to_string(model.step)}};
  put_space(file, model.space, model.settings);
  for (const nn::Tensor& tensor : model.parameters.tensors()) {
    for (const auto& [name, array] : arrays_of(tensor)) {
      file.put(name, stored_shape(tensor),
               transposed_if(tensor.transposed, backend.download(array, tensor.size()), tensor.columns));
    }
  }
  const nn::Trend trend = backend.download(model.trend, 1)[0];
  for (const auto& [name, member] : kTrendTensors) file.put(name, {}, std::vector{trend.*member});
  file.put("steps", {}, std::vector{static_cast<float>(model.step)});
  file.put("input_baselines", {model.space.weights.size()},
           backend.download(model.input_baselines, model.space.weights.size()));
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
  space.width = static_cast<int>(shape.at(1)) - (settings_.writes_sequences() ? 1 : 0);
  for (std::size_t i = 0; i < meanings.size(); ++i) {
    if (static_cast<int>(i % shape[1]) < space.width) space.values.push_back(static_cast<int>(meanings[i]));
    space.classes = std::max(space.classes, static_cast<int>(meanings[i]) + 1);
  }
  space.weights = file_.get<double>("wordlaws.weights", {shape[0]});
  space.is_test.resize(shape[0]);
  for (const std::int64_t i : file_.get<std::int64_t>("test_set", file_.shape("test_set"))) space.is_test.at(i) = true;
  const Json labels = Json::parse(file_.metadata.at("labels"));
  for (const Json& column : labels.array()) {
    auto& names = space.labels.emplace_back();
    for (const Json& name : column.array()) names.push_back(name.string());
  }
  return space;
}

void Checkpoint::restore(Model& model) const {
  for (const nn::Tensor& tensor : model.parameters.tensors()) {
    for (const auto& [name, array] : arrays_of(tensor)) {
      model.backend.upload(array,
                           transposed_if(tensor.transposed, file_.get<float>(name, stored_shape(tensor)), tensor.rows));
    }
  }
  nn::Trend trend{};
  for (const auto& [name, member] : kTrendTensors) trend.*member = file_.get<float>(name, {})[0];
  model.backend.upload(model.trend, {trend});
  model.backend.upload(model.input_baselines, file_.get<float>("input_baselines", {model.space.weights.size()}));
  model.step = step_;
}

}  // namespace wordlaws
