"""What the arcade keeps on disk. docs/files.md describes each format.

places     where the files live
recording  the format of a recording, and its reader
recorder   writes one as a game is played
playback   runs one through a game's rules, and checks it
locks      keeps two arcades from writing one file
library    the folder of automatic recordings
scores     the database of results
settings   config.toml
"""
