"""What the arcade keeps on disk. docs/files.md describes each format.

folders    where the files live
drafts     clears away the half-written files of a killed process
locks      keeps two arcades from writing one file
ranking    the one rule for what a result counts for

recording  the format of a recording, and its reader
upgrade    reads older formats as today's
checks     the fingerprint of a world that a recording holds
snapshots  the cache that lets a long game resume at once
library    the folder of automatic recordings, and whose they are

database   opens, migrates and backs up scores.db
results    its results and standings
kept       what it keeps from game to game
importing  takes the notes of recordings into it, each exactly once
shared_results  what they bring to a server's lists
struck     results that a server has taken off its lists
repair     replaces one that is lost or damaged
exports    files that a game saves for other programs
"""
