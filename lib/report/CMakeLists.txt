# Results as they are shown: tables, summaries, pages, and in plot/ figures. It computes no statistic.
add_folder(USES wordlaws::laws wordlaws::runs)
