# Emergent languages: their table, priors and scores, and in dumps/ a reader for each other tool's output.
add_folder(USES wordlaws::corpus SIMD pair_counts.cpp)
