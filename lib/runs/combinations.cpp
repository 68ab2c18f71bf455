#include "runs/combinations.h"

#include "core/error.h"
#include "game/tasks/space.h"

namespace wordlaws {
namespace {

void require(bool holds, const char* message) {
  if (!holds) throw UsageError(message);
}

void check_channel(const Settings& settings) {
  require(settings.messages().chosen() > 0,
          "--max-length 1 leaves only the forced EOS; raise it, or use --final-eos free");
  require(settings.noise == 0 || settings.messages().letters() > 1,
          "--noise needs two symbols beside EOS; raise --alphabet");
  if (!settings.has_prior() || settings.learns_prior()) return;
  require(!settings.fixed_length,
          "a fixed prior is one over lengths, which --fixed-length leaves no choice of; use --prior learned");
  FixedPrior(settings.prior, settings.messages());
}

void check_task(const Settings& settings) {
  require(!(settings.reads_sequences() || settings.writes_sequences()) || settings.space.starts_with("dyck:"),
          "a meaning reader or writer other than linear needs --space dyck:K,L");
  require(!settings.impatient || !settings.writes_sequences(), "--impatient needs --meaning-writer linear");
  require(settings.discriminates() || !settings.space.starts_with(kVectorsPrefix),
          "real vectors cannot be written out value by value; add --task discrimination");
  if (!settings.discriminates()) return;
  require(!settings.writes_sequences(), "--meaning-writer has no effect when the receiver points at a candidate");
  require(settings.loss_divisor.has_value(),
          "--loss-divisor attributes is for reconstruction, whose loss sums over them");
  require(settings.candidates || settings.batch > 1, "--candidates batch needs a --batch of 2 or more");
}

void check_estimator(const Settings& settings) {
  if (!settings.is_relaxed()) return;
  require(!settings.has_prior(),
          "a prior scores whole symbols, so --objective joint and vae need --estimator reinforce");
  require(settings.noise == 0, "--noise replaces whole symbols, so it needs --estimator reinforce");
  require(settings.fixed_length || !(settings.impatient || settings.lazy || settings.writes_sequences()),
          "a soft message has no one end, which --impatient, --lazy and an LSTM writer need; use --fixed-length or "
          "--estimator reinforce");
}

void check_schedule(const Settings& settings) {
  require(settings.freeze != Frozen::kReceiver || settings.reset_every == 0,
          "--reset-every would replace the frozen receiver");
  if (settings.generations == 1) return;
  require(settings.freeze == Frozen::kNone, "--generations would replace the frozen agent");
  require(!settings.stop_at, "--stop-at would end the first generation that learns, and the run with it");
  require(settings.steps % settings.generations == 0, "--steps must be a multiple of --generations");
  const std::uint64_t each = settings.steps / settings.generations;
  require(settings.imitation_steps <= each && settings.listening_steps <= each - settings.imitation_steps,
          "a generation has too few steps for --imitation-steps and --listening-steps; raise --steps");
}

}  // namespace

void check_combinations(const Settings& settings) {
  check_channel(settings);
  check_task(settings);
  check_estimator(settings);
  check_schedule(settings);
}

}  // namespace wordlaws
