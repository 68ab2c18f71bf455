#include "game/reference.h"

#include <algorithm>
#include <numeric>

namespace wordlaws::reference {
namespace {

double sigmoid(double x) { return 1 / (1 + std::exp(-x)); }
double sum(const Vector& values, std::size_t from = 0) {
  return std::accumulate(values.begin() + from, values.end(), 0.0);
}

Vector affine(const Vector& weight, const Vector& bias, const Vector& x) {
  Vector y = bias;
  for (std::size_t i = 0; i < y.size(); ++i)
    y[i] += std::inner_product(x.begin(), x.end(), weight.begin() + i * x.size(), 0.0);
  return y;
}

Vector linear(const Tensors& w, const std::string& name, const Vector& x) {
  return affine(w.at(name + ".weight"), w.at(name + ".bias"), x);
}
Vector slice(const Vector& values, int index, int size) {
  return {values.begin() + index * size, values.begin() + (index + 1) * size};
}

Vector log_softmax(Vector logits) {
  double total = 0;
  for (const double logit : logits) total += std::exp(logit);
  for (double& logit : logits) logit -= std::log(total);
  return logits;
}

Vector normalised(Vector x, bool enabled) {
  const auto size = static_cast<double>(x.size());
  const double mean = sum(x) / size,
               variance = std::inner_product(x.begin(), x.end(), x.begin(), 0.0) / size - mean * mean;
  for (double& value : x) value = enabled ? (value - mean) / std::sqrt(variance + 1e-5) : value;
  return x;
}

struct Cell {
  const Tensors& w;
  std::string name, suffix;
  bool is_gru, layer_norm;
  Vector h, c = Vector(h.size());

  void step(const Vector& input) {
    const Vector a = affine(w.at(name + ".weight_ih" + suffix), w.at(name + ".bias_ih" + suffix), input);
    const Vector b = affine(w.at(name + ".weight_hh" + suffix), w.at(name + ".bias_hh" + suffix), h);
    for (std::size_t i = 0, n = h.size(); i < n; ++i) {
      const double first = sigmoid(a[i] + b[i]), second = sigmoid(a[n + i] + b[n + i]);
      if (is_gru) {
        h[i] = (1 - second) * std::tanh(a[2 * n + i] + first * b[2 * n + i]) + second * h[i];
      } else {
        c[i] = second * c[i] + first * std::tanh(a[2 * n + i] + b[2 * n + i]);
        h[i] = sigmoid(a[3 * n + i] + b[3 * n + i]) * std::tanh(c[i]);
      }
    }
    h = normalised(h, layer_norm);
  }
};

// These are cells above one another. Only the lowest has a first state.
struct Cells {
  Cells(const Cell& lowest, int count) : layers{lowest} {
    for (int i = 1; i < count; ++i)
      layers.push_back(
          {lowest.w, lowest.name, "_l" + std::to_string(i), lowest.is_gru, lowest.layer_norm, Vector(lowest.h.size())});
  }
  Vector step(Vector input) {
    for (Cell& cell : layers) {
      cell.step(input);
      input = cell.h;
    }
    return input;
  }
  std::vector<Cell> layers;
};

Vector one_hot(std::size_t place, std::size_t size) {
  Vector all(size);
  all[place] = 1;
  return all;
}

class Player {
 public:
  Player(const Settings& settings, const Space& space, const Tensors& weights, const Row& row)
      : s_(settings), space_(space), w_(weights), row_(row) {}

  Played play() {
    speak();
    const auto [states, contexts] = listen();
    const std::vector<Vector>& outputs =
        s_.guess_from == nn::StackOutput::kController || !s_.receiver.has_stack ? states : contexts;
    const std::size_t first = s_.impatient ? 1 : outputs.size() - 1;
    const auto loss_at = [&](std::size_t i) { return guess(outputs[i]) / s_.loss_divisor.value_or(space_.width); };
    if (s_.is_relaxed() && !s_.fixed_length) {
      double going_on = 1;
      for (std::size_t i = 1; i < outputs.size(); ++i) {
        const double eos = i + 1 < outputs.size() ? heard_[i - 1][0] : 1;
        played_.loss += going_on * eos * (loss_at(i) + s_.length_penalty * static_cast<double>(i));
        going_on *= 1 - eos;
      }
      return played_;
    }
    for (std::size_t i = first; i < outputs.size(); ++i)
      played_.loss += loss_at(i) / static_cast<double>(outputs.size() - first);
    played_.log_prior.resize(row_.heard.size());
    for (std::size_t i = 0; i < row_.heard.size() && s_.has_prior(); ++i) {
      played_.log_prior[i] = s_.learns_prior() ? log_softmax(linear(w_, "prior", contexts[i]))[row_.heard[i]]
                                               : log_prefix(i + 1) - log_prefix(i);
    }
    return played_;
  }

 private:
  Vector embedded(const std::string& name, const Vector& weights) const {
    const Vector& table = w_.at(name + ".weight");
    Vector mixed(table.size() / weights.size());
    for (std::size_t i = 0; i < table.size(); ++i) mixed[i % mixed.size()] += weights[i / mixed.size()] * table[i];
    return mixed;
  }

  Vector features_of(int meaning) const {
    if (space_.dimensions > 0)
      return slice({space_.features->begin(), space_.features->end()}, meaning, space_.dimensions);
    Vector blocks(space_.width * space_.classes);
    for (int i = 0; i < space_.width; ++i) blocks[i * space_.classes + space_.meaning(meaning)[i]] = 1;
    return blocks;
  }

  Message string_with_end() const {
    const auto values = space_.meaning(row_.meaning);
    Message string(values.begin(), std::find(values.begin(), values.end(), 0));
    string.push_back(0);
    return string;
  }

  Vector encode() const {
    if (!s_.reads_sequences()) return linear(w_, "space.encoder", features_of(row_.meaning));
    Cell reader{w_, "space.reader", "_l0", false, false, Vector(s_.hidden)};
    Vector mean(s_.hidden);
    const Message string = string_with_end();
    for (const int value : string) {
      reader.step(embedded("space.read_embedding", one_hot(value, space_.classes)));
      for (int i = 0; i < s_.hidden; ++i) mean[i] += reader.h[i] / static_cast<double>(string.size());
    }
    return mean;
  }

  Vector relaxed(Vector log_p, int position) {
    const double temperature = s_.learns_temperature ? std::exp(w_.at("sender.log_temperature")[0]) : row_.temperature;
    for (int i = 0; i < s_.alphabet; ++i) log_p[i] = (log_p[i] + row_.gumbel_noise[position][i]) / temperature;
    Vector soft = log_softmax(log_p),
           offset = one_hot(std::max_element(log_p.begin(), log_p.end()) - log_p.begin(), log_p.size());
    for (int i = 0; i < s_.alphabet; ++i) offset[i] -= soft[i] = std::exp(soft[i]);
    played_.offsets.push_back(row_.offsets.empty() ? offset : row_.offsets[position]);
    for (int i = 0; s_.estimator == EstimatorKind::kStraightThrough && i < s_.alphabet; ++i)
      soft[i] += played_.offsets.back()[i];
    return soft;
  }

  void speak() {
    Cells cells(
        {w_, "sender.cell", "", s_.sender == nn::cell_named("gru"), s_.layer_norm, normalised(encode(), s_.layer_norm)},
        s_.sender_layers);
    const int length = s_.is_relaxed() ? s_.max_length : static_cast<int>(row_.message.size());
    Vector input = w_.at("sender.start");
    for (int i = 0; i < std::min(length, s_.messages().chosen()); ++i) {
      const Vector state = cells.step(input), log_p = log_softmax(linear(w_, "sender.output", state));
      if (s_.is_relaxed()) {
        input = embedded("sender.embedding", heard_.emplace_back(relaxed(log_p, i)));
        continue;
      }
      input = embedded("sender.embedding", one_hot(row_.message[i], s_.alphabet));
      played_.log_sender.push_back(log_p[row_.message[i]]);
      played_.entropy.push_back(0);
      for (const double each : log_p) played_.entropy.back() -= std::exp(each) * each;
      played_.sender_states.push_back(state);
    }
    while (static_cast<int>(heard_.size()) < length)
      heard_.push_back(one_hot(s_.is_relaxed() ? 0 : row_.heard[heard_.size()], s_.alphabet));
  }

  // The cell's states and the contexts, from the zero vector before the first symbol.
  std::pair<std::vector<Vector>, std::vector<Vector>> listen() const {
    const bool has_stack = s_.receiver.has_stack, is_gru = s_.receiver.cell == nn::cell_named("gru");
    std::vector<Vector> outputs{Vector(s_.receiver_hidden)}, states = outputs;
    Cells cells({w_,
                 has_stack ? "receiver.cell"
                 : is_gru  ? "receiver.gru"
                           : "receiver.lstm",
                 has_stack ? "" : "_l0", is_gru, has_stack ? s_.layer_norm : s_.receiver_layer_norm, outputs[0]},
                s_.receiver_layers);
    Stack stack;
    for (std::size_t i = 0; i < heard_.size(); ++i) {
      Vector input = embedded("receiver.embedding", heard_[i]);
      if (has_stack) input.insert(input.end(), outputs.back().begin(), outputs.back().end());
      const Vector state = cells.step(input);
      states.push_back(state);
      outputs.push_back(state);
      for (std::size_t j = 0; s_.dropout > 0 && j < state.size(); ++j) states.back()[j] *= row_.dropout_masks[i][j];
      if (!has_stack) continue;
      Vector value = linear(w_, "receiver.value", state), acts{1, 1, 1};
      for (double& each : value) each = std::tanh(each);
      value = normalised(value, s_.stack_norm);
      for (std::size_t j = 0; s_.stack_norm && j < value.size(); ++j)
        value[j] = value[j] * w_.at("receiver.entry_norm.weight")[j] + w_.at("receiver.entry_norm.bias")[j];
      if (s_.branching == nn::Branching::kLearned) {
        acts = linear(w_, "receiver.actions", state);
        acts = {s_.pop_bound * sigmoid(acts[0]), s_.push_bound * sigmoid(acts[1]), s_.read_bound * sigmoid(acts[2])};
      }
      if (s_.branching == nn::Branching::kRandom)
        acts.assign(row_.random_strengths[i].begin(), row_.random_strengths[i].end());
      outputs.back() = stack.step(value, acts[0], acts[1], acts[2]);
    }
    return {states, outputs};
  }

  double guess(const Vector& output) {
    double loss = 0;
    played_.right = true;
    const auto score = [&](const Vector& logits, int truth) {
      loss -= log_softmax(logits)[truth];
      played_.right = played_.right && std::max_element(logits.begin(), logits.end()) - logits.begin() == truth;
    };
    if (s_.discriminates()) {
      Vector scores;
      for (std::size_t i = 0; i <= row_.distractors.size(); ++i) {
        Vector view = linear(w_, "space.viewer", features_of(i == 0 ? row_.meaning : row_.distractors[i - 1]));
        for (double& each : view) each = std::tanh(each);
        scores.push_back(std::inner_product(view.begin(), view.end(), output.begin(), 0.0));
      }
      score(scores, 0);
      return loss;
    }
    if (!s_.writes_sequences()) {
      const Vector logits = linear(w_, "space.decoder", output);
      for (int i = 0; i < space_.width; ++i) score(slice(logits, i, space_.classes), space_.meaning(row_.meaning)[i]);
      return loss;
    }
    Cell writer{w_, "space.writer", "_l0", false, false, output};
    int previous = 0;
    for (const int value : string_with_end()) {
      writer.step(embedded("space.write_embedding", one_hot(previous, space_.classes)));
      score(linear(w_, "space.output", writer.h), value);
      previous = s_.meaning_writer == MeaningWriter::kBlindLstm ? 0 : value;
    }
    return loss;
  }

  // Of all messages that begin with the first `count` symbols heard.
  double log_prefix(std::size_t count) const {
    const FixedPrior prior(s_.prior, s_.messages());
    const auto size = static_cast<int>(count);
    if (count == row_.heard.size()) return prior.log_message(size);
    double longer = 0;
    for (int length = size + 1; length <= s_.max_length; ++length) longer += std::exp(prior.log_length(length));
    return std::log(longer / std::pow(s_.alphabet - 1, size));
  }

  const Settings& s_;
  const Space& space_;
  const Tensors& w_;
  const Row& row_;
  Played played_;
  std::vector<Vector> heard_;  // They are weights over the alphabet.
};

}  // namespace

Tensors tensors_of(const Model& model, Agent::Array array) {
  Tensors tensors;
  for (const Agent* agent : model.schedule->agents()) {
    for (const nn::Tensor& tensor : agent->tensors()) {
      const std::vector<float> values = agent->read(tensor, array);
      tensors[agent->prefix + tensor.shape.name] = {values.begin(), values.end()};
    }
  }
  return tensors;
}

Played play(const Settings& settings, const Space& space, const Tensors& weights, const Row& row) {
  return Player(settings, space, weights, row).play();
}

double critic(const Tensors& weights, const Vector& state) {
  Vector hidden = linear(weights, "critic.0", state);
  for (double& value : hidden) value = std::max(0.0, value);
  return linear(weights, "critic.2", hidden)[0];
}

Vector Stack::step(const Vector& value, double pop, double push, double reach) {
  const Vector before = strengths_;
  for (std::size_t i = 0; i < before.size(); ++i)
    strengths_[i] = std::max(0.0, before[i] - std::max(0.0, pop - sum(before, i + 1)));
  strengths_.push_back(push);
  values_.push_back(value);
  Vector read(value.size());
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const double weight = std::min(strengths_[i], std::max(0.0, reach - sum(strengths_, i + 1)));
    for (std::size_t j = 0; j < read.size(); ++j) read[j] += weight * values_[i][j];
  }
  return read;
}

}  // namespace wordlaws::reference
