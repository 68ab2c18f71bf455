// The kernels of the estimators: the channel, the costs, and the coefficients that turn those into gradients.
// wordlaws-games(7) has the formulas.
#pragma once

#include "nn/kernels/soft.h"
#include "nn/trie.h"

namespace wordlaws {

// A row is a message. With probability `noise`, each symbol but EOS becomes another but EOS.
struct Transmit {
  static constexpr nn::Team kTeam = nn::Team::kThread;
  nn::Sequences said;
  int* heard;
  int alphabet, first_letter;  // The second is 1 if 0 is EOS, and otherwise 0.
  float noise;
  nn::BatchRng rng;
};

// A row is a message.
struct ScorePrior {
  static constexpr nn::Team kTeam = nn::Team::kThread;
  nn::Sequences messages;
  const float *log_stop, *log_go;  // They are [positions]: the log-probabilities of EOS, and of each other symbol.
  float* scores;                   // They are [rows, positions].
};

// An objective remembers these between steps. The last two are the means of the last batch.
struct ObjectiveState {
  float baseline, beta, recent_loss, annealing, accuracy, length;
};

// These are the terms of c = ℓ + α|m| − w log P(m) + v log S(m|x), and what is made of them.
struct Costs {
  nn::Sequences messages;
  int rows;
  const float *losses, *correct;        // They are [rows].
  const float *log_sender, *log_prior;  // They are [rows, positions], and the second may be null.
  ObjectiveState* state;
  float length_penalty, entropy;
  float lazy_divisor;  // If it is not 0, α is accuracy^45 divided by it.

  int charged = 1;   // A message has a residual for each of its positions below this.
  float* residuals;  // They are the costs less their baselines, [rows, positions].
  float* totals;     // They are [positions, 2]: the sum of the residuals, and their number.
  // These are the coefficients of Head. The prior's may be null.
  float *sender_coefficients, *entropy_coefficients, *prior_coefficients;
};

// A row is a message, whose cost, with w = 1 and v = 0, becomes its one residual.
struct ComputeMessageCosts {
  static constexpr nn::Team kTeam = nn::Team::kThread;
  Costs costs;
};

// A row is a position.
struct TotalResiduals {
  static constexpr nn::Team kTeam = nn::Team::kBlock;
  Costs costs;
};

// A row is a node on the first level of the sender's trie, which is a meaning. It finds its messages' coefficients.
struct WeighMessages {
  static constexpr nn::Team kTeam = nn::Team::kNarrow;
  Costs costs;
  nn::TrieView trie;
  float* input_baselines;  // They are [all meanings]. If null, the baseline is the running mean.
};

// Its one row moves the state on by a batch.
struct TrackBatch {
  static constexpr nn::Team kTeam = nn::Team::kBlock;
  Costs costs;
  float step;
  bool tracks_baseline;
  float rewo_target;  // If it is not 0, β is annealed.
};

// A row is a message. Each symbol's residual is the cost from its position on, with w = v = β, less the critic's.
struct ComputeSymbolCosts {
  static constexpr nn::Team kTeam = nn::Team::kThread;
  Costs costs;
  nn::TrieView trie;
  nn::Matrix critic;  // It is [the sender's nodes, 1], and lacks the bias.
  const float* critic_bias;
};

// A row is a message, whose symbols' coefficients it finds.
struct WeighSymbols {
  static constexpr nn::Team kTeam = nn::Team::kThread;
  Costs costs;
};

// A row is a node. It finds hidden = max(0, products + bias).
struct Rectify {
  static constexpr nn::Team kTeam = nn::Team::kNarrow;
  nn::Matrix products, hidden;
  const float* bias;
  int width;

  int columns() const { return width; }
};

// A row is a node of the sender's trie. It finds the gradient of the mean squared residual.
struct CriticBackward {
  static constexpr nn::Team kTeam = nn::Team::kNarrow;
  Costs costs;
  nn::TrieView trie;
  int first_level;
  nn::Matrix hidden, d_hidden, d_value;  // They are [nodes, width], but for the last, which is [nodes, 1].
  const float* output_weights;
  int width;

  int columns() const { return width; }
};

// A row is a message of soft symbols. It ends at a position with the weight of EOS there, times that of no EOS before;
// what is left at the last position ends there.
struct WeighEndings {
  static constexpr nn::Team kTeam = nn::Team::kThread;
  nn::SoftSequences soft;
  nn::Sequences likeliest;
  float* endings;  // They are [rows, positions].
  int* lengths;    // They are those of the likeliest symbols, [rows].
};

// A row is such a message. It finds the gradient of its mean cost with respect to its weights of EOS.
struct EndingsBackward {
  static constexpr nn::Team kTeam = nn::Team::kThread;
  nn::SoftSequences soft;
  const float* losses;  // They are [rows, positions].
  int positions;
  float length_penalty;
};

inline constexpr nn::KernelList<WeighEndings, EndingsBackward, Transmit, ScorePrior, ComputeMessageCosts,
                                TotalResiduals, WeighMessages, TrackBatch, ComputeSymbolCosts, WeighSymbols, Rectify,
                                CriticBackward>
    kEstimatorKernels;

}  // namespace wordlaws
