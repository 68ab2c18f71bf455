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

class Player {
 public:
  Player(const Settings& settings, const Space& space, const Tensors& weights, const Row& row)
      : s_(settings), space_(space), w_(weights), row_(row) {}

  Played play() {
    speak();
    const auto [states, contexts] = listen();
    const std::vector<Vector>& outputs = s_.guess_from == nn::StackOutput::kController ? states : contexts;
    const std::size_t first = s_.impatient ? 1 : outputs.size() - 1;
    for (std::size_t i = first; i < outputs.size(); ++i)
      played_.loss +=
          guess(outputs[i]) / static_cast<double>(outputs.size() - first) / s_.loss_divisor.value_or(space_.width);
    played_.log_prior.resize(row_.heard.size());
    for (std::size_t i = 0; i < row_.heard.size() && s_.has_prior(); ++i) {
      played_.log_prior[i] = s_.learns_prior() ? log_softmax(linear(w_, "prior", contexts[i]))[row_.heard[i]]
                                               : log_prefix(i + 1) - log_prefix(i);
    }
    return played_;
  }

 private:
  Vector embedded(const std::string& name, int symbol) const {
    return slice(w_.at(name + ".weight"), symbol, s_.embedding);
  }

  Message string_with_end() const {
    const auto values = space_.meaning(row_.meaning);
    Message string(values.begin(), std::find(values.begin(), values.end(), 0));
    string.push_back(0);
    return string;
  }

  Vector encode() const {
    if (!s_.reads_sequences()) {
      Vector one_hot(space_.width * space_.classes);
      for (int i = 0; i < space_.width; ++i) one_hot[i * space_.classes + space_.meaning(row_.meaning)[i]] = 1;
      return linear(w_, "space.encoder", one_hot);
    }
    Cell reader{w_, "space.reader", "_l0", false, false, Vector(s_.hidden)};
    Vector mean(s_.hidden);
    const Message string = string_with_end();
    for (const int value : string) {
      reader.step(embedded("space.read_embedding", value));
      for (int i = 0; i < s_.hidden; ++i) mean[i] += reader.h[i] / static_cast<double>(string.size());
    }
    return mean;
  }

  void speak() {
    Cell cell{
        w_, "sender.cell", "", s_.sender == nn::cell_named("gru"), s_.layer_norm, normalised(encode(), s_.layer_norm)};
    for (int i = 0; i < std::min(static_cast<int>(row_.message.size()), s_.messages().chosen()); ++i) {
      cell.step(i == 0 ? w_.at("sender.start") : embedded("sender.embedding", row_.message[i - 1]));
      const Vector log_p = log_softmax(linear(w_, "sender.output", cell.h));
      played_.log_sender.push_back(log_p[row_.message[i]]);
      played_.entropy.push_back(0);
      for (const double each : log_p) played_.entropy.back() -= std::exp(each) * each;
      played_.sender_states.push_back(cell.h);
    }
  }

  // The cell's states and the contexts, from the zero vector before the first symbol.
  std::pair<std::vector<Vector>, std::vector<Vector>> listen() const {
    const bool has_stack = s_.receiver.has_stack, is_gru = s_.receiver.cell == nn::cell_named("gru");
    std::vector<Vector> outputs{Vector(s_.receiver_hidden)}, states = outputs;
    Cell cell{w_,
              has_stack ? "receiver.cell"
              : is_gru  ? "receiver.gru"
                        : "receiver.lstm",
              has_stack ? "" : "_l0",
              is_gru,
              has_stack && s_.layer_norm,
              outputs[0]};
    Stack stack;
    for (std::size_t i = 0; i < row_.heard.size(); ++i) {
      Vector input = embedded("receiver.embedding", row_.heard[i]);
      if (has_stack) input.insert(input.end(), outputs.back().begin(), outputs.back().end());
      cell.step(input);
      states.push_back(cell.h);
      outputs.push_back(cell.h);
      if (!has_stack) continue;
      Vector value = linear(w_, "receiver.value", cell.h), acts{1, 1, 1};
      for (double& each : value) each = std::tanh(each);
      value = normalised(value, s_.stack_norm);
      for (std::size_t j = 0; s_.stack_norm && j < value.size(); ++j)
        value[j] = value[j] * w_.at("receiver.entry_norm.weight")[j] + w_.at("receiver.entry_norm.bias")[j];
      if (s_.branching == nn::Branching::kLearned) {
        acts = linear(w_, "receiver.actions", cell.h);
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
    if (!s_.writes_sequences()) {
      const Vector logits = linear(w_, "space.decoder", output);
      for (int i = 0; i < space_.width; ++i) score(slice(logits, i, space_.classes), space_.meaning(row_.meaning)[i]);
      return loss;
    }
    Cell writer{w_, "space.writer", "_l0", false, false, output};
    int previous = 0;
    for (const int value : string_with_end()) {
      writer.step(embedded("space.write_embedding", previous));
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
};

}  // namespace

Tensors tensors_of(const Model& model, Agent::Array array) {
  Tensors tensors;
  for (const Agent* agent : model.schedule->agents()) {
    for (const nn::Tensor& tensor : agent->tensors()) {
      const std::vector<float> values = agent->read(tensor, array);
      tensors[tensor.shape.name] = {values.begin(), values.end()};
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
