# Mathematics that knows no words: fits, ranks, spreads, autocorrelation and tails, and the summary that holds results.
add_folder(USES wordlaws::io PkgConfig::FFTW)
