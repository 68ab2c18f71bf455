#include "runs/train.h"

#include "runs/advice.h"
#include "runs/device.h"
#include "runs/stop.h"

namespace wordlaws {

TrainedRun train(const SettingsRequest& request, const RunOptions& options) {
  std::optional<RunDirectory> directory;
  if (!options.out.empty()) directory.emplace(options.out, options.resume);
  const std::optional<Settings> stored = directory ? directory->stored_settings() : std::nullopt;
  if (options.resume && !stored && !request.describes_game()) throw Error(options.out + " holds no run to resume");
  Settings settings = request.resolve(stored);
  // A user's table of meanings may have moved; it is read again only if it is named again.
  const Space space = directory && directory->checkpoint() && !request.describes_game()
                          ? directory->checkpoint().value().space()
                          : make_space(settings, settings.seed);
  if (directory) directory->check_same_run(settings, space);

  const auto backend = open_device(settings);
  check_fits(*backend, settings, space);
  advise_on_settings(settings, space);
  if (!directory) return run_training(*backend, settings, space, {});
  TrainedRun trained;
  run_stoppably([&] { trained = run_training(*backend, settings, space, {&*directory, options.checkpoint_seconds}); });
  return trained;
}

}  // namespace wordlaws
