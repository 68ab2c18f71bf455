# What only a program has: options, the standard streams, signals, completions and the manual's lists of options.
add_folder(USES wordlaws::report CLI11::CLI11)
