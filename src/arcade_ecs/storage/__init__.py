"""What the arcade keeps on disk. docs/files.md describes each format.

folders      where the files live
locks        keeps two arcades from writing one file
recording    the format of a recording, and its reader
checks       the fingerprint of a world that a recording holds
recorder     turns a game into the lines of a recording
destination  appends them to a file, and catches up after a failure
playback     runs a recording through a game's rules, and checks it
snapshots    the cache that lets a long game resume at once
library      the folder of automatic recordings
exports      files that a game saves for other programs
database     opens, migrates and rescues scores.db
results      its results and standings
summaries    the cached sums behind a game's own statistics
kept         what it keeps from game to game
ledger       takes the notes of recordings into it, each exactly once
settings     config.toml
"""
