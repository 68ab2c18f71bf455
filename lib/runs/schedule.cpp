#include "runs/schedule.h"

namespace wordlaws {
namespace {

class OnePair final : public Schedule {
 public:
  explicit OnePair(Environment& environment)
      : sender_(environment.backend, environment.sender_layout),
        receiver_(environment.backend, environment.receiver_layout) {}

  std::vector<Agent*> agents() override { return {&sender_, &receiver_}; }
  void begin(std::uint64_t seed) override {
    for (Agent* agent : agents()) agent->reset(seed);
  }
  Pair pick(std::uint64_t /*step*/) override { return reported(); }
  Pair reported() override { return {sender_, receiver_}; }

 private:
  Agent sender_, receiver_;
};

}  // namespace

std::unique_ptr<Schedule> Schedule::make(Environment& environment) { return std::make_unique<OnePair>(environment); }

}  // namespace wordlaws
