# What everything needs: errors, buffers, random numbers, SIMD dispatch, and the context with its threads.
add_folder(USES wordlaws::headers fmt::fmt Threads::Threads)
# Highway is used without its library (see core/simd.h), and only for the targets that choose_simd knows. Each version
# adds targets, so all others are disabled.
target_compile_definitions(wordlaws_core PUBLIC HWY_IS_DEBUG_BUILD=0
                           "HWY_DISABLED_TARGETS=(~(HWY_AVX3|HWY_AVX2|HWY_NEON|HWY_EMU128|HWY_SCALAR))")
