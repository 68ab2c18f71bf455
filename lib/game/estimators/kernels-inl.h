// The bodies of kernels.h.

WL_KERNEL void run(const Transmit& k, const Row& row) {
  for (int i = 0; i < k.said.lengths[row.index]; ++i) {
    int symbol = row_of(k.said.symbols, row.index, k.said.stride)[i];
    if (symbol >= k.first_letter) {
      const auto bits = k.rng.at(row.index, i);
      const auto other = k.first_letter +
                         static_cast<int>(below(bits[1], static_cast<std::uint64_t>(k.alphabet - k.first_letter - 1)));
      if (unit_interval(bits[0]) < k.noise) symbol = other < symbol ? other : other + 1;
    }
    row_of(k.heard, row.index, k.said.stride)[i] = symbol;
  }
}

WL_KERNEL void run(const ScorePrior& k, const Row& row) {
  const int* symbols = row_of(k.messages.symbols, row.index, k.messages.stride);
  float* scores = row_of(k.scores, row.index, k.messages.stride);
  for (int i = 0; i < k.messages.lengths[row.index]; ++i) scores[i] = symbols[i] == 0 ? k.log_stop[i] : k.log_go[i];
}

WL_KERNEL float length_penalty_of(const Costs& costs) {
  return costs.lazy_divisor != 0 ? std::pow(costs.state->accuracy, 45.0F) / costs.lazy_divisor : costs.length_penalty;
}

WL_KERNEL void run(const ComputeMessageCosts& k, const Row& row) {
  const Costs& costs = k.costs;
  const int stride = costs.messages.stride;
  const float penalty = length_penalty_of(costs);
  float cost = costs.losses[row.index];
  for (int i = costs.messages.lengths[row.index] - 1; i >= 0; --i) {
    cost += penalty;
    if (costs.log_prior != nullptr) cost -= row_of(costs.log_prior, row.index, stride)[i];
  }
  *row_of(costs.residuals, row.index, stride) = cost;
}

WL_KERNEL void run(const TotalResiduals& k, const Row& row) {
  const Costs& costs = k.costs;
  double sum = 0, count = 0;
  for (int message = member(); message < costs.rows; message += members()) {
    const float residual = row_of(costs.residuals, message, costs.messages.stride)[row.index];
    const bool is_charged = row.index < costs.messages.lengths[message];
    sum += is_charged ? residual : 0;
    count += is_charged ? 1 : 0;
  }
  costs.totals[2 * row.index] = static_cast<float>(team_sum(sum));
  costs.totals[2 * row.index + 1] = static_cast<float>(team_sum(count));
}

// A mean that held the message's own residual would bias its gradient.
WL_KERNEL float less_mean_of_others(const Costs& costs, float residual, int position) {
  const float others = costs.totals[2 * position + 1] - 1;
  return others > 0 ? residual - (costs.totals[2 * position] - residual) / others : residual;
}

// `advantage_at` gives the advantage of the symbol at a position.
template <class Advantages>
WL_KERNEL void set_coefficients(const Costs& costs, int message, float prior, const Advantages& advantage_at) {
  const int stride = costs.messages.stride, length = costs.messages.lengths[message];
  const float share = 1 / static_cast<float>(costs.rows);
  for (int i = 0; i < length; ++i) {
    row_of(costs.sender_coefficients, message, stride)[i] = -advantage_at(i) * share;
    if (costs.prior_coefficients != nullptr) row_of(costs.prior_coefficients, message, stride)[i] = prior * share;
  }
  costs.entropy_coefficients[message] = costs.entropy * share / static_cast<float>(length);
}

WL_KERNEL int workload(const WeighMessages& k, int node) { return sequences_of(k.trie, node); }

WL_KERNEL void run(const WeighMessages& k, const Row& row) {
  const Costs& costs = k.costs;
  const int begin = k.trie.row_begin[row.index], end = k.trie.row_end[row.index];
  float* own_baseline = k.input_baselines != nullptr ? k.input_baselines + k.trie.symbol[row.index] : nullptr;
  float surplus = 0;
  for (int place = begin + member(); place < end; place += members()) {
    const int message = sequence_at(k.trie, place);
    const float cost = *row_of(costs.residuals, message, costs.messages.stride);
    const float advantage =
        own_baseline != nullptr ? less_mean_of_others(costs, cost, 0) - *own_baseline : cost - costs.state->baseline;
    surplus += advantage;
    set_coefficients(costs, message, 1, [&](int /*position*/) WL_LAMBDA { return advantage; });
  }
  surplus = team_sum(surplus);
  if (own_baseline != nullptr && member() == 0) *own_baseline += surplus / static_cast<float>(end - begin + 4);
}

// This is REWO (Klushyn et al. 2019): once the loss first beats the target, β moves towards 1 while it keeps beating
// it.
WL_KERNEL void anneal_beta(ObjectiveState& state, float target) {
  const float excess = state.recent_loss - target;
  if (excess < 0) state.annealing = 1;
  const float beta = state.beta * std::exp(state.annealing * (excess < 0 ? std::tanh(state.beta - 1) : -1) * excess);
  state.beta = beta < 0.001F ? 0.001F : beta > 1 ? 1 : beta;
}

WL_KERNEL void run(const TrackBatch& k, const Row& /*row*/) {
  const Costs& costs = k.costs;
  ObjectiveState& state = *costs.state;
  double loss = 0, correct = 0, length = 0;
  for (int message = member(); message < costs.rows; message += members()) {
    loss += costs.losses[message];
    correct += costs.correct[message];
    length += costs.messages.lengths[message];
  }
  loss = team_sum(loss);
  correct = team_sum(correct);
  length = team_sum(length);
  if (member() > 0) return;
  state.accuracy = static_cast<float>(correct / costs.rows);
  state.length = static_cast<float>(length / costs.rows);
  if (k.tracks_baseline) state.baseline += (costs.totals[0] / costs.totals[1] - state.baseline) / k.step;
  state.recent_loss += (static_cast<float>(loss / costs.rows) - state.recent_loss) / (k.step < 10 ? k.step : 10);
  if (k.rewo_target != 0) anneal_beta(state, k.rewo_target);
}

WL_KERNEL void run(const ComputeSymbolCosts& k, const Row& row) {
  const Costs& costs = k.costs;
  const int stride = costs.messages.stride;
  const float penalty = length_penalty_of(costs), beta = costs.state->beta;
  float cost = costs.losses[row.index];
  int node = k.trie.last_node[row.index];
  for (int i = costs.messages.lengths[row.index] - 1; i >= 0; --i) {
    cost += penalty;
    cost -= beta * row_of(costs.log_prior, row.index, stride)[i];
    if (i >= costs.charged) continue;
    cost += beta * row_of(costs.log_sender, row.index, stride)[i];
    row_of(costs.residuals, row.index, stride)[i] = cost - *floats_at(k.critic, node) - *k.critic_bias;
    node = k.trie.parent[node];
  }
}

WL_KERNEL void run(const WeighSymbols& k, const Row& row) {
  const Costs& costs = k.costs;
  const float* residuals = row_of(costs.residuals, row.index, costs.messages.stride);
  set_coefficients(costs, row.index, costs.state->beta, [&](int position) WL_LAMBDA {
    return position < costs.charged ? less_mean_of_others(costs, residuals[position], position) : 0;
  });
}

WL_KERNEL void run(const Rectify& k, const Row& row) {
  const float* products = own_floats(row, k.products);
  for (const Lane at : Lanes(k.width))
    at.store(own_values(row, k.hidden), max(at.load(products) + at.load(k.bias), 0.0F));
}

WL_KERNEL int workload(const CriticBackward& k, int node) { return sequences_of(k.trie, node); }

WL_KERNEL void run(const CriticBackward& k, const Row& row) {
  const int node = row.index, position = k.trie.level[node] - k.first_level;
  float d = 0;
  for (int place = k.trie.row_begin[node] + member(); place < k.trie.row_end[node]; place += members())
    d -= row_of(k.costs.residuals, sequence_at(k.trie, place), k.costs.messages.stride)[position];
  d = team_sum(d) * (2 / static_cast<float>(k.costs.rows));
  for (const Lane at : Lanes(1)) at.store(own_values(row, k.d_value), d);
  for (const Lane at : Lanes(k.width)) {
    const V hidden = at.load(own_values(row, k.hidden));
    at.store(own_values(row, k.d_hidden), where_positive(hidden, d * at.load(k.output_weights)));
  }
}

WL_KERNEL float& eos_of(const Matrix& weights, const SoftSequences& soft, int message, int position) {
  return *floats_at(weights, position * soft.sequences + message);
}

WL_KERNEL void run(const WeighEndings& k, const Row& row) {
  const int last = k.likeliest.stride - 1;
  float going_on = 1;
  k.lengths[row.index] = last + 1;
  for (int i = 0; i <= last; ++i) {
    const float eos = i < last ? eos_of(k.soft.weights, k.soft, row.index, i) : 1;
    row_of(k.endings, row.index, last + 1)[i] = going_on * eos;
    going_on *= 1 - eos;
    if (row_of(k.likeliest.symbols, row.index, last + 1)[last - i] == 0) k.lengths[row.index] = last - i + 1;
  }
}

// The cost from position t on is R_t = e_t c_t + (1 − e_t) R_{t+1}, so e_t has c_t − R_{t+1}, times the weight of
// reaching t.
WL_KERNEL void run(const EndingsBackward& k, const Row& row) {
  const float* losses = row_of(k.losses, row.index, k.positions);
  float later = losses[k.positions - 1] + k.length_penalty * static_cast<float>(k.positions);
  for (int i = k.positions - 2; i >= 0; --i) {
    const float gain = losses[i] + k.length_penalty * static_cast<float>(i + 1) - later;
    eos_of(k.soft.d_weights, k.soft, row.index, i) = gain;
    later += eos_of(k.soft.weights, k.soft, row.index, i) * gain;
  }
  float reaching = 1 / static_cast<float>(k.soft.sequences);
  for (int i = 0; i + 1 < k.positions; ++i) {
    eos_of(k.soft.d_weights, k.soft, row.index, i) *= reaching;
    reaching *= 1 - eos_of(k.soft.weights, k.soft, row.index, i);
  }
}
