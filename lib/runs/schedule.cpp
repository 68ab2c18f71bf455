#include "runs/schedule.h"

#include <fmt/format.h>

namespace wordlaws {

Schedule::Schedule(Environment& environment, const Settings& settings) : settings_(settings) {
  // The first pair's tensors have the plain names.
  const auto prefix = [](const char* role, int member) {
    return member == 0 ? "" : fmt::format("{}_{}.", role, member + 1);
  };
  for (int i = 0; i < settings.senders; ++i) {
    senders.emplace_back(environment.backend, environment.sender_layout, prefix("sender", i)).is_frozen =
        settings.freeze == Frozen::kSender;
    if (settings.generations > 1)
      teachers_.emplace_back(environment.backend, environment.sender_layout, fmt::format("teacher_{}.", i + 1));
  }
  for (int i = 0; i < settings.receivers; ++i) {
    receivers.emplace_back(environment.backend, environment.receiver_layout, prefix("receiver", i)).is_frozen =
        settings.freeze == Frozen::kReceiver;
  }
}

std::vector<Agent*> Schedule::agents() {
  std::vector<Agent*> all;
  for (std::deque<Agent>* role : {&senders, &receivers, &teachers_}) {
    for (Agent& agent : *role) all.push_back(&agent);
  }
  return all;
}

void Schedule::renew(std::deque<Agent>& agents, std::size_t member, std::uint64_t step) const {
  // A new partner of a stored agent must not begin as that agent's old partner did.
  const bool is_first = member == 0 && step == 1 && settings_.sender_from.empty() && settings_.receiver_from.empty();
  agents[member].reset(is_first ? settings_.seed : Random(settings_.seed, Purpose::kNewAgent).at(step, member)[0]);
}

void Schedule::begin() {
  for (std::deque<Agent>* role : {&senders, &receivers}) {
    for (std::size_t member = 0; member < role->size(); ++member) renew(*role, member, 1);
  }
}

Turn Schedule::pick(std::uint64_t step) {
  const std::uint64_t done = step - 1, length = settings_.steps / settings_.generations;
  if (settings_.reset_every > 0 && done > 0 && done % settings_.reset_every == 0)
    renew(receivers, (done / settings_.reset_every - 1) % receivers.size(), step);
  const auto bits = Random(settings_.seed, Purpose::kPairing).at(step);
  const std::size_t sender = below(bits[0], senders.size());
  Turn turn{{senders[sender], receivers[below(bits[1], receivers.size())]}};
  if (teachers_.empty() || done < length) return turn;
  const std::uint64_t age = done % length;
  for (std::size_t member = 0; age == 0 && member < senders.size(); ++member) {
    teachers_[member].copy_weights(senders[member]);
    renew(senders, member, step);
  }
  for (std::size_t member = 0; age == 0 && member < receivers.size(); ++member) renew(receivers, member, step);
  if (age < settings_.imitation_steps) turn.teacher = &teachers_[sender];
  turn.trains_sender = turn.teacher != nullptr || age >= settings_.imitation_steps + settings_.listening_steps;
  return turn;
}

}  // namespace wordlaws
