// The bodies of pointer_kernels.h.

WL_KERNEL void run(const DrawCandidates& k, const Row& row) {
  int* shown = row_of(k.shown, row.index, k.count);
  shown[0] = k.meanings[row.index];
  const int place = k.places[shown[0]], first = place < k.training ? 0 : k.training;
  const int others = (place < k.training ? k.training : k.all - k.training) - 1;
  std::array<std::uint64_t, 4> bits{};
  for (int i = 0; i + 1 < k.count; ++i) {
    if (i % 4 == 0) bits = k.rng.at(row.index, i / 4);
    const int other = first + static_cast<int>(below(bits[i % 4], static_cast<std::uint64_t>(others)));
    shown[i + 1] = k.pool[other < place ? other : other + 1];
  }
}

WL_KERNEL void run(const Squash& k, const Row& row) {
  for (const Lane at : Lanes(k.width)) at.store(values_at(k.to, row.index), tanh(at.load(own_floats(row, k.from))));
}

struct Guess {
  int game, position, length;
  int first, target;  // The game's candidates begin at the first among those shown, and this one is right.
};

WL_KERNEL Guess guess_at(const Pointing& of, int index) {
  const int game = index / of.guesses, length = of.targets.lengths[game];
  return {game, of.targets.last_only ? length - 1 : index % of.guesses, length, of.is_of_batch ? 0 : game * of.count,
          of.is_of_batch ? game : 0};
}

WL_KERNEL Values view_of(const Pointing& of, int shown) {
  return values_at(of.views, of.view_rows != nullptr ? of.view_rows[shown] : of.shown[shown] + 1);
}

// Copies of the target are left out, and a tie is a miss.
WL_KERNEL void run(const PointAt& k, const Row& row) {
  constexpr float kLeftOut = -1e30F;
  const Pointing& of = k.of;
  const Guess guess = guess_at(of, row.index);
  if (guess.position >= guess.length) return;
  int node = of.receiver.last_node[guess.game];
  for (int position = guess.length - 1; position > guess.position; --position) node = of.receiver.parent[node];
  const Values heard = values_at(k.outputs, node);
  copy_row(values_at(of.heard, row.index), heard, of.width);
  float* weights = floats_at(of.weights, row.index);
  const int truth = of.shown[guess.first + guess.target];
  const float own = dot(heard, view_of(of, guess.first + guess.target), of.width);
  float best = own;
  int pointed = truth;
  for (int i = 0; i < of.count; ++i) {
    const int meaning = of.shown[guess.first + i];
    const float score = meaning != truth    ? dot(heard, view_of(of, guess.first + i), of.width)
                        : i == guess.target ? own
                                            : kLeftOut;
    if (member() == 0) weights[i] = score;
    if (meaning == truth || score < best) continue;
    best = score;
    pointed = meaning;
  }
  V sum = 0.0F;
  for (const Lane at : Lanes(of.count)) {
    const V weight = exp(max(at.load(weights) - best, -100.0F));
    at.store(weights, weight);
    sum = sum + at.keep(weight);
  }
  const float total = sum_of(sum);
  for (const Lane at : Lanes(of.count)) at.store(weights, at.load(weights) * (1 / total));
  if (member() > 0) return;
  row_of(k.scores, guess.game, of.positions)[guess.position] = own - best - std::log(total);
  for (int i = 0; guess.position + 1 == guess.length && i < of.targets.stride; ++i)
    row_of(k.guessed, guess.game, of.targets.stride)[i] = row_of(k.table, pointed, of.targets.stride)[i];
}

WL_KERNEL void run(const PointBackward& k, const Row& row) {
  const Pointing& of = k.of;
  const Guess guess = guess_at(of, row.index);
  float* weights = floats_at(of.weights, row.index);
  if (guess.position >= guess.length) return clear_row(weights, of.count);
  const float coefficient = row_of(k.coefficients, guess.game, of.positions)[guess.position];
  for (const Lane at : Lanes(of.count)) at.store(weights, at.load(weights) * coefficient);
  if (member() == 0) weights[guess.target] -= coefficient;
  clear_row(row.scratch, of.width);
  for (int i = 0; i < of.count; ++i) add_row(row.scratch, view_of(of, guess.first + i), of.width, weights[i]);
  copy_row(values_at(k.d_heard, row.index), row.scratch, of.width);
}

WL_KERNEL int workload(const HeardBackward& k, int node) { return sequences_of(k.of.receiver, node); }

WL_KERNEL void run(const HeardBackward& k, const Row& row) {
  const Pointing& of = k.of;
  const int position = of.receiver.level[row.index] - 1;
  const auto guess_of = [&](int place) WL_LAMBDA {
    const int game = sequence_at(of.receiver, place);
    return WeightedRow{game * of.guesses + (of.targets.last_only ? 0 : position),
                       has_target(of.targets, game, position) ? 1.0F : 0.0F};
  };
  clear_row(row.scratch, of.width);
  add_weighted_rows(row.scratch, k.d_heard, of.width, of.receiver.row_begin[row.index], of.receiver.row_end[row.index],
                    guess_of);
  copy_row(values_at(k.d_outputs, row.index), row.scratch, of.width);
}

// Each showing of a candidate takes part in the guesses of its own game, or of all games.
WL_KERNEL int guesses_at_showing(const Pointing& of) { return of.guesses * (of.is_of_batch ? of.rows : 1); }
WL_KERNEL int workload(const ViewBackward& k, int node) {
  return sequences_of(k.candidates, node) * guesses_at_showing(k.of);
}

WL_KERNEL void run(const ViewBackward& k, const Row& row) {
  const Pointing& of = k.of;
  const int each = guesses_at_showing(of), first_place = k.candidates.row_begin[row.index];
  const auto term_of = [&](int term) WL_LAMBDA {
    const int shown = sequence_at(k.candidates, first_place + term / each),
              guess = shown / of.count * of.guesses + term % each;
    return WeightedRow{guess, floats_at(of.weights, guess)[shown % of.count]};
  };
  clear_row(row.scratch, of.width);
  add_weighted_rows(row.scratch, of.heard, of.width, 0, workload(k, row.index), term_of);
  for (const Lane at : Lanes(of.width)) {
    const V view = at.load(values_at(of.views, row.index));
    at.store(values_at(k.d_products, row.index), at.load(row.scratch) * (1.0F - view * view));
  }
}
