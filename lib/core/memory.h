#pragma once

namespace wordlaws {

// The bytes that this process could still take: what the system has free, or its control group's limit if that is less.
double available_memory();

}  // namespace wordlaws
