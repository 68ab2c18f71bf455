// What a study found, in sentences. Each string is a paragraph.
#pragma once

#include "laws/study.h"

namespace wordlaws {

inline constexpr double kReportedLevel = 0.05;

std::vector<std::string> findings_of(const Study& study);

// Returns what a sentence calls one of the study's statistics.
std::string label_of(const Study& study, std::string_view key);

}  // namespace wordlaws
