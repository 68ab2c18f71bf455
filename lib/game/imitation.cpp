#include "game/imitation.h"

#include "game/streams.h"
#include "game/tasks/kernels.h"

namespace wordlaws {

Imitation::Imitation(Environment& environment, nn::Precision precision)
    : backend_(environment.backend),
      table_(environment.meanings),
      rows_(environment.settings.batch),
      symbols_(static_cast<std::size_t>(rows_) * environment.settings.max_length),
      network_(backend_, environment.sender_layout, nn::Use::kTraining, precision),
      sender_(network_, environment.sender_shape(std::nullopt), rows_),
      reader_(
          Reader::make(network_, table_, encoder_shape(environment.settings, std::min(rows_, table_.space.size())))),
      meanings_(backend_.allocate<int>(rows_)),
      taught_(backend_.allocate<int>(symbols_)) {
  network_.complete();
  backend_.upload(sender_.head().coefficients(), std::vector<float>(symbols_, 1 / static_cast<float>(rows_)));
}

void Imitation::speak(const Agent& agent, nn::Choice choice, const nn::BatchRng& rng) {
  agent.lend_to(network_);
  const DistinctMeanings meanings = sender_.begin(meanings_, rows_);
  if (choice == nn::Choice::kGiven) backend_.copy_bytes(sender_.messages().symbols, taught_, symbols_ * sizeof(int));
  sender_.start(reader_->read(meanings, sender_.initial_states()));
  while (sender_.step()) sender_.head().choose(sender_.trie().last_level(), choice, rng.in_stream(kSymbolStream));
}

void Imitation::step(const Agent& teacher, const Agent& pupil, const nn::BatchRng& rng) {
  backend_.run(0, rows_,
               {DrawMeaning{table_.training_totals, table_.space.size(), rng.in_stream(kMeaningStream), meanings_}});
  speak(teacher, nn::Choice::kSample, rng);
  backend_.copy_bytes(taught_, sender_.messages().symbols, symbols_ * sizeof(int));
  speak(pupil, nn::Choice::kGiven, rng);
  const nn::Sparse d_states = sender_.head().backward();
  reader_->backward(sender_.backward([&](int /*level*/) { return d_states; }));
}

}  // namespace wordlaws
