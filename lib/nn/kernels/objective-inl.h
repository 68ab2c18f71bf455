// The channel, the costs, and the weights that turn them into gradients. See wordlaws-methods(7).

WL_INLINE void run(const BlankMessage& k, const Row& row) {
  const Messages& messages = k.messages;
  for (int i = 0; i < messages.max_length; ++i) row_of(messages.symbols, row.index, messages.max_length)[i] = 0;
  messages.lengths[row.index] = messages.max_length;
}

WL_INLINE void run(const Transmit& k, const Row& row) {
  for (int i = 0; i < k.messages.lengths[row.index]; ++i) {
    int symbol = row_of(k.messages.symbols, row.index, k.messages.max_length)[i];
    if (symbol != 0 && k.noise > 0) {
      const auto bits = k.dice.roll(Dice::kNoise, row.index, i);
      const auto other = static_cast<int>(1 + below(bits[1], static_cast<std::uint64_t>(k.alphabet - 2)));
      if (unit_interval(bits[0]) < k.noise) symbol = other < symbol ? other : other + 1;
    }
    row_of(k.heard, row.index, k.messages.max_length)[i] = symbol;
  }
}

WL_INLINE void run(const ScorePrior& k, const Row& row) {
  const int* symbols = row_of(k.messages.symbols, row.index, k.messages.max_length);
  float* scores = row_of(k.scores, row.index, k.messages.max_length);
  for (int i = 0; i < k.messages.lengths[row.index]; ++i) scores[i] = symbols[i] == 0 ? k.log_stop[i] : k.log_go[i];
}

// Positions that write a meaning out add up. Positions that each guess all of it, an impatient listener's, are
// averaged.
WL_INLINE void run(const Reconstruction& k, const Row& row) {
  const Targets& targets = k.targets;
  const int length = targets.lengths[row.index], first = targets.last_only ? length - 1 : 0;
  const bool writes = targets.position_stride > 0;
  const float scale = writes ? k.scale : k.scale / static_cast<float>(length - first);
  float loss = 0;
  for (int i = first; i < length; ++i) {
    loss -= scale * row_of(k.scores, row.index, k.positions)[i];
    row_of(k.weights, row.index, k.positions)[i] = scale * k.share;
  }
  bool right = true;
  for (int i = 0; i < (writes ? length : k.groups); ++i) {
    right = right &&
            row_of(k.guesses, row.index, targets.stride)[i] == row_of(targets.values, row.index, targets.stride)[i];
  }
  k.losses[row.index] = loss;
  k.right[row.index] = right ? 1 : 0;
}

// The positions that have a residual: all that the sender chose under `vae`, and otherwise one for the whole message.
WL_INLINE int charged_positions(const Costs& costs, int sequence) {
  const int length = costs.messages.lengths[sequence];
  return !costs.vae ? 1 : length < costs.chosen ? length : costs.chosen;
}

WL_INLINE void run(const Charge& k, const Row& row) {
  const Costs& costs = k.costs;
  const int stride = costs.messages.max_length;
  const float penalty = costs.lazy ? std::pow(costs.trend->accuracy, 45.0F) / 10 : costs.length_penalty;
  const float beta = costs.vae ? costs.trend->beta : 1;
  float* residuals = row_of(costs.residuals, row.index, stride);
  float cost = costs.losses[row.index];
  int node = k.tree.last_node[row.index];
  for (int i = costs.messages.lengths[row.index] - 1; i >= 0; --i) {
    cost += penalty;
    if (costs.log_prior != nullptr) cost -= beta * row_of(costs.log_prior, row.index, stride)[i];
    if (!costs.vae || i >= costs.chosen) continue;
    cost += beta * row_of(costs.log_sender, row.index, stride)[i];
    residuals[i] = cost - *floats_at(k.critic, node) - *k.critic_bias;
    node = k.tree.parent[node];
  }
  if (!costs.vae) residuals[0] = cost;
}

WL_INLINE void run(const TotalResiduals& k, const Row& row) {
  const Costs& costs = k.costs;
  double sum = 0, count = 0;
  for (int sequence = member(); sequence < costs.batch; sequence += members()) {
    if (row.index >= charged_positions(costs, sequence)) continue;
    sum += row_of(costs.residuals, sequence, costs.messages.max_length)[row.index];
    ++count;
  }
  costs.totals[2 * row.index] = static_cast<float>(team_sum(sum));
  costs.totals[2 * row.index + 1] = static_cast<float>(team_sum(count));
}

// A mean that held the sequence's own residual would bias its gradient.
WL_INLINE float less_mean_of_others(const Costs& costs, float residual, int position) {
  const float others = costs.totals[2 * position + 1] - 1;
  return others > 0 ? residual - (costs.totals[2 * position] - residual) / others : residual;
}

WL_INLINE void run(const WeighSymbols& k, const Row& row) {
  const Costs& costs = k.costs;
  const int stride = costs.messages.max_length, begin = k.tree.row_begin[row.index], end = k.tree.row_end[row.index];
  const float share = 1 / static_cast<float>(costs.batch);
  float* own_baseline = k.input_baselines != nullptr ? k.input_baselines + k.tree.symbol[row.index] : nullptr;
  float surplus = 0;
  for (int place = begin + member(); place < end; place += members()) {
    const int sequence = sequence_at(k.tree, place), length = costs.messages.lengths[sequence];
    const float* residuals = row_of(costs.residuals, sequence, stride);
    float advantage = own_baseline != nullptr ? less_mean_of_others(costs, residuals[0], 0) - *own_baseline
                                              : residuals[0] - costs.trend->baseline;
    surplus += advantage;
    for (int i = 0; i < length; ++i) {
      if (costs.vae && i < costs.chosen) advantage = less_mean_of_others(costs, residuals[i], i);
      row_of(k.weights, sequence, stride)[i] = -advantage * share;
      if (k.prior_weights != nullptr)
        row_of(k.prior_weights, sequence, stride)[i] = (costs.vae ? costs.trend->beta : 1) * share;
    }
    k.entropy_weights[sequence] = k.entropy * share / static_cast<float>(length);
  }
  surplus = team_sum(surplus);
  if (own_baseline != nullptr && member() == 0) *own_baseline += surplus / static_cast<float>(end - begin + 4);
}

// REWO (Klushyn et al. 2019): once the loss first beats the target, β moves towards 1 while it keeps beating it.
WL_INLINE void run(const FollowTrend& k, const Row& /*row*/) {
  const Costs& costs = k.costs;
  Trend& trend = *costs.trend;
  double loss = 0, right = 0, length = 0;
  for (int sequence = member(); sequence < costs.batch; sequence += members()) {
    loss += costs.losses[sequence];
    right += k.right[sequence];
    length += costs.messages.lengths[sequence];
  }
  loss = team_sum(loss);
  right = team_sum(right);
  length = team_sum(length);
  if (member() > 0) return;
  trend.accuracy = static_cast<float>(right / costs.batch);
  trend.length = static_cast<float>(length / costs.batch);
  if (!costs.vae) trend.baseline += (costs.totals[0] / costs.totals[1] - trend.baseline) / k.step;
  trend.recent_loss += (static_cast<float>(loss / costs.batch) - trend.recent_loss) / (k.step < 10 ? k.step : 10);
  if (!k.rewo) return;
  const float excess = trend.recent_loss - k.rewo_target;
  if (excess < 0) trend.annealing = 1;
  const float beta = trend.beta * std::exp(trend.annealing * (excess < 0 ? std::tanh(trend.beta - 1) : -1) * excess);
  trend.beta = beta < 0.001F ? 0.001F : beta > 1 ? 1 : beta;
}

WL_INLINE void run(const Rectify& k, const Row& row) {
  const float* products = own_floats(row, k.products);
  for (const Lane at : Lanes(k.width)) at.store(row.own(k.hidden), max(at.load(products) + at.load(k.bias), 0.0F));
}

WL_INLINE void run(const CriticGradient& k, const Row& row) {
  const int node = row.index, position = k.tree.level[node] - kSenderFirstLevel;
  float d = 0;
  for (int place = k.tree.row_begin[node] + member(); place < k.tree.row_end[node]; place += members()) {
    d -= row_of(k.costs.residuals, sequence_at(k.tree, place), k.costs.messages.max_length)[position];
  }
  d = team_sum(d) * (2 / static_cast<float>(k.costs.batch));
  for (const Lane at : Lanes(1)) at.store(row.own(k.d_value), d);
  for (const Lane at : Lanes(k.width)) {
    at.store(row.own(k.d_hidden), where_positive(at.load(row.own(k.hidden)), d * at.load(k.output_weights)));
  }
}
