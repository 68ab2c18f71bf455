// What to tell a user whose run cannot work, or did not.
#pragma once

#include "core/error.h"
#include "language/language.h"
#include "runs/model.h"

namespace wordlaws {

void advise_on_settings(const Settings& settings, const Space& space);
// `label` goes before each note.
void advise_on_result(const Model& model, const Language& language, const std::string& label);
Error diverged(std::uint64_t step);

}  // namespace wordlaws
