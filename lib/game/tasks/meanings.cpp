#include "game/tasks/meanings.h"

#include "game/tasks/kernels.h"

namespace wordlaws {

MeaningTable::MeaningTable(nn::Backend& backend, const Space& meanings) : space(meanings) {
  std::vector<int> rows;
  std::vector<double> frequencies = space.frequencies;
  for (int i = 0; i < space.size(); ++i) {
    rows.insert(rows.end(), space.meaning(i).begin(), space.meaning(i).end());
    rows.push_back(0);
    if (space.is_test[i]) frequencies[i] = 0;
  }
  values = backend.upload(rows);
  training_totals = backend.upload(running_totals(frequencies));
  if (space.dimensions == 0) return;
  features = {backend.upload(*space.features), space.dimensions};
}

MeaningRows::MeaningRows(nn::Backend& backend, const MeaningTable& table, int rows)
    : backend_(backend), table_(table.values), sequences_(nn::Sequences::allocate(backend, rows, table.stride())) {}

void MeaningRows::fetch(const int* meanings, int count) const {
  backend_.run(0, count, {FetchMeaning{table_, meanings, sequences_}});
}

}  // namespace wordlaws
