# What everything needs: errors, buffers, random numbers, SIMD dispatch, and the context with its threads.
add_folder(USES wordlaws::headers fmt::fmt Threads::Threads)
# Highway is used without its library (see core/simd.h), and only for the targets that choose_simd knows.
target_compile_definitions(wordlaws_core PUBLIC HWY_IS_DEBUG_BUILD=0
                           "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
