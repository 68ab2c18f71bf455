#include "game/model.h"

#include "core/sampling.h"

namespace wordlaws {

Model::Model(nn::Backend& device, const Settings& game_settings, const Space& meanings)
    : backend(device),
      settings(game_settings),
      space(meanings),
      parameters(device),
      trend(device.allocate<nn::Trend>(1)),
      input_baselines(device.allocate<float>(space.size())) {
  std::vector<int> rows;
  std::vector<double> weights = space.weights;
  for (int i = 0; i < space.size(); ++i) {
    rows.insert(rows.end(), space.meaning(i).begin(), space.meaning(i).end());
    rows.push_back(0);
    if (space.is_test[i]) weights[i] = 0;
  }
  table = backend.upload(rows);
  training_totals = backend.upload(running_totals(weights));
}

void Model::initialise() {
  parameters.initialise(settings.seed);
  backend.upload(trend, {nn::Trend{0, static_cast<float>(settings.beta.value_or(0.001)), 0, 0, 0, 0}});
}

MeaningRows::MeaningRows(const Model& model, int rows)
    : model_(model),
      values_(model.backend.allocate<int>(static_cast<std::size_t>(rows) * model.table_width())),
      lengths_(model.backend.allocate<int>(rows)) {}

void MeaningRows::fetch(const int* meanings, int count) const {
  model_.backend.run(nn::Work::kLight, 0, count,
                     {nn::FetchMeaning{model_.table, meanings, model_.table_width(), values_, lengths_}});
}

}  // namespace wordlaws
