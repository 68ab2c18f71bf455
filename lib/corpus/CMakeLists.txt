# Tokens as numbers: the vocabulary, counts, manifests, and the corpus, a source of ids that can be read again.
add_folder(USES wordlaws::stats wordlaws::text)
