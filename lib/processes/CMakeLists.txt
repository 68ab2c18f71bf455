# The random processes that generate tokens, and the fitting of their parameters to a corpus.
add_folder(USES wordlaws::corpus)
