# The laws of a corpus, a file each, behind one table; their controls; and the study of one text or of many.
add_folder(USES wordlaws::processes)
