// Plays a model without training it.
#pragma once

#include <functional>

#include "io/json.h"
#include "runs/model.h"

namespace wordlaws {

// It is shown the game after each batch.
using BatchVisitor = std::function<void(const Game&)>;

// Plays every meaning in turn, with the sender's likeliest symbols. These four take the pair that is reported.
void play_all(Model& model, const BatchVisitor& visit);
Language language_of(Model& model);
// Has the receiver hear these messages, which are [meanings, max_length], in place of the sender's.
Language language_heard(Model& model, std::span<const int> meanings, std::span<const int> symbols);
// Plays the sender's own random messages for these meanings, which are draws `first`, `first` + 1, … of a sample.
void play_sample(Model& model, std::span<const int> meanings, std::uint64_t seed, std::uint64_t first,
                 const BatchVisitor& visit);

// Returns a line of log.jsonl, but for its time. `language` is the reported pair's; the line has the means over all
// pairs, and over several draws of the candidates.
Json::Object log_entry(Model& model, const Language& language);

}  // namespace wordlaws
