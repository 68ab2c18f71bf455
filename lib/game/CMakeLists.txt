# Signaling games: tasks, agents and estimators, each with its own kernels, and the one step in which they meet.
add_folder(USES wordlaws::nn wordlaws::language SIMD kernels/cpu.cpp)
set_source_files_properties(kernels/cpu.cpp PROPERTIES COMPILE_OPTIONS "-ffp-contract=fast;-fno-math-errno")
