// Every operation that a back end runs, as its arguments. A kernel works on one row at a time, and its body, in
// kernels/, is written once for all back ends. No two rows of a run write the same value, and every sum has a fixed
// order, so results do not depend on how rows are shared out.
#pragma once

#include <array>
#include <variant>

#include "nn/matrix.h"

namespace wordlaws::nn {

// ---- kernels/basic-inl.h

struct Copy {  // to[row] = from[index ? index[row] : row]
  Matrix from, to;
  int width;
  const int* index = nullptr;
};
struct SumByIndex {  // row: a segment of [begin, end), added into its own `classes` rows of `sums`
  Matrix from, sums;
  int width, begin, end, segments, classes;
  const int* index;  // null: all in class 0
  int index_stride;
  bool clear;
};
struct AddSegments {  // row: a class
  Matrix parts, sums;
  int width, segments, classes;
};
struct RunningTotals {  // one row; turns the values into running totals from `start`, with the grand total after them
  int* values;
  int count, start;
};
struct Adam {  // row: kChunk parameters, whose gradients it clears
  static constexpr int kChunk = 256;
  float *values, *gradients, *first_moments, *second_moments;
  std::ptrdiff_t count;
  float rate, l2, first_correction, second_correction;
  int* not_finite;  // set to 1 if a value is
};

// ---- kernels/tree-inl.h

struct Keys {                   // the next symbol of each sequence
  const int* values = nullptr;  // at sequence × stride; null: `constant`, which if negative ends all
  int stride = 0, constant = 0;
  const int* lengths = nullptr;  // a sequence has ended if its length is at most `position`
  int position = 0;
  bool shared = true;  // otherwise every sequence gets a node of its own
};
struct PlantTree {  // row: a sequence
  TreeView tree;
  int sequences;
};
struct SplitNode {  // row: a node, whose sequences it sorts and whose children it counts
  TreeView tree;
  Keys keys;
};
struct LinkChildren {  // row: a node
  TreeView tree;
  bool shared;
};
struct MarkNode {  // row: a node; 1 if a target stands at it
  TreeView tree;
  Targets targets;
  int* marks;
};
struct ListMarked {  // row: a node
  const int* starts;
  int* nodes;
};

// ---- kernels/cell-inl.h

enum class CellKind { kLstm, kGru };
// By node. Gates are 4H wide: i f g o, or for a GRU r z n and the recurrent part of n. `memory` is the LSTM's c, or
// the GRU's h in f32.
struct CellTape {
  CellKind kind;
  int hidden;
  bool normalise;
  Matrix gates, memory, state;
  float* inverse_deviation;
};
struct FinishTable {  // row: a symbol; table = products + biases
  CellKind kind;
  int hidden;
  Matrix products, table;
  const float *input_bias, *hidden_bias;
};
struct TableBiasGradient {  // one row
  CellKind kind;
  int hidden, symbols;
  Matrix table;
  float *input_bias, *hidden_bias;
};
struct StartState {  // row: a node
  CellTape tape;
  Matrix initial;
};
struct StartGradient {  // row: a node
  CellTape tape;
  Sparse d_state, d_memory;
  Matrix d_initial;
};
struct CellForward {  // row: a slot, all of whose children it steps
  TreeView tree;
  CellTape tape;
  Matrix table, recurrent, scratch;
};
using Inflows = std::array<Sparse, 3>;  // gradients that add up; unused ones have no data
struct CellBackward {                   // row: a slot. The children's gates become their gradients.
  TreeView tree;
  CellTape tape;
  Inflows d_state;
  Sparse d_memory;
  Matrix d_recurrent, d_parent_memory, scratch;
};

// ---- kernels/stack-inl.h

enum class Branching { kLearned, kLeft, kRandom };
// By node. Strengths and read weights have a column for each level above the root; actions are pop, push and read.
struct StackTape {
  Branching branching;
  int width;
  std::array<float, 3> bounds;
  Matrix values, reads, actions, strengths, weights;
};
struct StackForward {  // row: a node
  TreeView tree;
  StackTape tape;
  Matrix value_products, action_products, scratch;
  const float *value_bias, *action_bias;
  Dice dice;
};
struct StackBackward {  // row: a node
  TreeView tree;
  StackTape tape;
  Inflows d_read;
  Matrix d_reads, d_parent_strengths, d_value_products, d_action_products, scratch;
};

// ---- kernels/head-inl.h

// An item is a node with `groups` distributions over `classes` values. Arrays by sequence and position are
// `positions` wide.
struct HeadTape {
  TreeView tree;
  Targets targets;
  const int* nodes;  // by item; null: the item is the node
  int groups, classes, positions;
  Matrix log_p;
};
struct LogSoftmax {  // row: an item. The products become probabilities.
  HeadTape tape;
  Matrix products;
  const float* bias;
};
enum class Choice { kSample, kLikeliest, kGiven };
struct ChooseSymbol {  // row: an item; writes the targets, and the length of a sequence that ends
  HeadTape tape;
  Matrix probabilities;
  Choice choice;
  Dice dice;
};
struct ScoreTargets {  // row: an item
  HeadTape tape;
  float* scores;  // log-probabilities
  int* guesses;   // laid out as the targets; may be null
};
struct SoftmaxGradient {  // row: an item; of −Σ weight × log p(target) − Σ entropy_weight × entropy
  HeadTape tape;
  const float *weights, *entropy_weights;
  Matrix scratch, d_products;
};

// ---- kernels/meaning-inl.h

struct DrawMeaning {  // row: a sequence
  const double* totals;
  int count;
  Dice dice;
  int* meanings;
};
struct FetchMeaning {  // row: a sequence; its length counts through the first 0
  const int *table, *meanings;
  int width;
  int *values, *lengths;
};
struct EncodeValues {  // row: a node, after the root; the sum of a bias and one row of weights for each value
  const int* values;
  int stride, groups, classes, width;
  Matrix weights;
  const float* bias;
  Matrix out;
};
struct PoolStates {  // row: a node of another tree, after its root; the mean state along that sequence
  TreeView tree;
  Matrix states, out;
  int width;
};
struct PoolGradient {  // row: a node
  TreeView tree;
  const int* lengths;
  Matrix d_pooled, d_states;
  int width;
};

// ---- kernels/objective-inl.h

// The sender's tree has the root, then the meanings, then the nodes that choose the first symbol.
inline constexpr int kSenderFirstLevel = 2;

struct Messages {
  int *symbols, *lengths;
  int max_length;
};
struct BlankMessage {  // row: a sequence
  Messages messages;
};
struct Transmit {  // row: a sequence; with probability `noise`, a symbol but EOS becomes another but EOS
  Messages messages;
  int* heard;
  int alphabet;
  float noise;
  Dice dice;
};
struct ScorePrior {  // row: a sequence
  Messages messages;
  const float *log_stop, *log_go;  // by position: of EOS, and of each other symbol
  float* scores;
};
struct Reconstruction {  // row: a sequence; its loss, whether it is right, and the weights of its scores
  Targets targets;
  const int* guesses;
  const float* scores;
  int groups, positions;
  float scale, share;  // 1 / the loss divisor, and 1 / the batch size
  float *losses, *right, *weights;
};
// What an objective remembers between steps.
struct Trend {
  float baseline, beta, recent_loss, annealing, accuracy, length;
};
struct Costs {  // the terms of c = ℓ + α|m| − w log P(m) + v log S(m|x), by sequence and position
  Messages messages;
  int batch, chosen;  // the sender chooses the first `chosen` positions
  const float *losses, *log_sender, *log_prior;
  Trend* trend;
  bool vae, lazy;
  float length_penalty;
  float* residuals;  // the cost less its baseline
  float* totals;     // by position, the sum of the residuals and their number
};
struct Charge {  // row: a sequence
  Costs costs;
  TreeView tree;  // the sender's
  Matrix critic;  // by its nodes, less the bias
  const float* critic_bias;
};
struct TotalResiduals {  // row: a position
  Costs costs;
};
struct WeighSymbols {  // row: a node of the sender's first level, which is a meaning
  Costs costs;
  TreeView tree;
  float* input_baselines;  // null: the running mean, or under `vae` the critic
  float entropy;
  float *weights, *entropy_weights, *prior_weights;
};
struct FollowTrend {  // one row
  Costs costs;
  const float* right;
  float step;
  bool rewo;
  float rewo_target;
};
struct Rectify {  // row: a node
  Matrix products, hidden;
  const float* bias;
  int width;
};
struct CriticGradient {  // row: a node; of the mean squared residual
  Costs costs;
  TreeView tree;
  Matrix hidden, d_hidden, d_value;
  const float* output_weights;
  int width;
};

// ---- products, which a back end supplies

class Weights;
// y = x Wᵀ, or backward x W. Both are dense. It may write up to kRowPadding rows past the last.
inline constexpr int kRowPadding = 16;
struct Multiply {
  Weights* weights;
  Matrix x, y;
  bool backward = false, accumulate = false;
};

using Op = std::variant<std::monostate, Multiply, Copy, SumByIndex, AddSegments, RunningTotals, Adam, PlantTree,
                        SplitNode, LinkChildren, MarkNode, ListMarked, FinishTable, TableBiasGradient, StartState,
                        StartGradient, CellForward, CellBackward, StackForward, StackBackward, LogSoftmax, ChooseSymbol,
                        ScoreTargets, SoftmaxGradient, DrawMeaning, FetchMeaning, EncodeValues, PoolStates,
                        PoolGradient, BlankMessage, Transmit, ScorePrior, Reconstruction, Charge, TotalResiduals,
                        WeighSymbols, FollowTrend, Rectify, CriticGradient>;

template <class T, class... Others>
inline constexpr bool kIsOneOf = (std::is_same_v<T, Others> || ...);
template <class Kernel>
inline constexpr bool kHasBody = !kIsOneOf<Kernel, std::monostate, Multiply>;
// These use neither vectors nor a team, so one thread of a GPU runs a row.
template <class Kernel>
inline constexpr bool kIsScalar = kIsOneOf<Kernel, PlantTree, ListMarked, DrawMeaning, FetchMeaning, BlankMessage,
                                           Transmit, ScorePrior, Reconstruction, Charge>;

// Of a value from each member of a team: the sum up to and with this member's, and the whole sum.
struct Tally {
  int through, total;
};

}  // namespace wordlaws::nn
