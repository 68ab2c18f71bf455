#include "runs/advice.h"

#include <fmt/format.h>

#include <cmath>

#include "core/context.h"

namespace wordlaws {

void advise_on_settings(const Settings& settings, const Space& space) {
  if (const double messages = std::round(std::exp(settings.messages().log_size()));
      messages < space.size() && !settings.discriminates()) {
    note(fmt::format("{} meanings outnumber the {:.0f} messages; raise --alphabet or --max-length{}", space.size(),
                     messages, settings.messages().final_eos == FinalEos::kForced ? ", or use --final-eos free" : ""));
  }
}

void advise_on_result(const Model& model, const Language& language, const std::string& label) {
  const Settings& settings = model.settings;
  const double accuracy = averages_of(language.utterances, Part::kTrain, /*weighted=*/false).accuracy.value_or(0);
  const std::size_t messages = count_distinct_messages(language);
  if (messages == 1) {
    note(label +
         "the language has collapsed to one message for every meaning; raise --entropy, lower --length-penalty or "
         "--learning-rate, or try another --seed");
  } else if (accuracy < kLearntAccuracy) {
    note(label +
         fmt::format(
             "plain accuracy on the training meanings is only {:.3f}, with {} messages for {} meanings; try more "
             "--steps, a larger --batch{}{}",
             accuracy, messages, language.utterances.size(), settings.layer_norm ? "" : ", --layer-norm",
             settings.baseline == BaselineKind::kPerInput || settings.has_beta() || settings.is_relaxed()
                 ? ""
                 : ", --baseline per-input"));
  }
  const ObjectiveState state = model.environment.read_state();
  if (settings.has_beta() && !settings.beta && state.annealing == 0) {
    note(label + fmt::format("beta never rose, since the loss ({:.3f} at the end) stayed over --rewo-target {}; raise "
                             "that, or train longer",
                             state.recent_loss, settings.rewo_target));
  }
}

Error diverged(std::uint64_t step) {
  return Error{
      fmt::format("a weight became NaN or infinite at step {}; train again with a lower --learning-rate, --layer-norm "
                  "or --precision f32",
                  step)};
}

}  // namespace wordlaws
