// Catch2 2 or 3, under the names of version 2.
#pragma once

#if CATCH_MAJOR < 3
#include <catch2/catch.hpp>
#else
#include <catch2/catch_all.hpp>

namespace Catch {
using Matchers::EndsWith, Matchers::Matches, Matchers::StartsWith;
inline auto Contains(const std::string& text) { return Matchers::ContainsSubstring(text); }
}  // namespace Catch
using Catch::Approx;
#endif
