#include "runs/train.h"

#include "runs/advice.h"
#include "runs/device.h"
#include "runs/stored_agents.h"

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
                          : space_of_run(settings);
  if (directory) directory->check_same_run(settings, space);

  const auto backend = open_device(settings);
  check_fits(*backend, settings, space);
  advise_on_settings(settings, space);
  return run_training(*backend, settings, space, {directory ? &*directory : nullptr, options.checkpoint_seconds});
}

}  // namespace wordlaws
