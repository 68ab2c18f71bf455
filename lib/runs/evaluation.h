// Plays a model without training it.
#pragma once

#include <functional>

#include "io/json.h"
#include "runs/model.h"

namespace wordlaws {

// It is shown the game after each batch.
using BatchVisitor = std::function<void(const Game&)>;

// Plays every meaning in turn, with the sender's likeliest symbols.
void play_all(Model& model, const BatchVisitor& visit);
Language language_of(Model& model);
// Plays the sender's own random messages for these meanings, which are draws `first`, `first` + 1, … of a sample.
void play_sample(Model& model, std::span<const int> meanings, std::uint64_t seed, std::uint64_t first,
                 const BatchVisitor& visit);

// Returns a line of log.jsonl, but for its time.
Json::Object log_entry(const Model& model, const Language& language);

}  // namespace wordlaws
