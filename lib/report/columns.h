// The columns of the tables that the programs print.
#pragma once

#include "corpus/count_table.h"
#include "language/language.h"
#include "laws/controls.h"
#include "laws/differences.h"

namespace wordlaws {

// The table of wordlaws begins as that of heaps does.
inline constexpr std::array<std::string_view, 2> kGrowthColumns{"tokens", "types"}, kSpectrumColumns{"count", "types"},
    kLagColumns{"lag", "acf"}, kCorrelationKeys{"values", "acf_1"}, kWindowColumns{"window", "fluctuation"},
    kPriorColumns{"length", "probability"};
inline constexpr std::array<std::string_view, 3> kTaylorColumns{"mean", "sd", "token"};
inline constexpr std::array<std::string_view, 5> kBurstinessColumns{"count", "burstiness", "weibull_shape", "dp",
                                                                    "token"};

// A program that wants tokens refuses these, so that a forgotten stage of a pipe gives no believable number.
inline constexpr std::array<std::span<const std::string_view>, 12> kResultTables{
    kCountColumns,  kGrowthColumns, kSpectrumColumns, kLagColumns,      kCorrelationKeys,   kWindowColumns,
    kTaylorColumns, kPriorColumns,  kControlColumns,  kLanguageColumns, kBurstinessColumns, kDifferenceColumns};

}  // namespace wordlaws
