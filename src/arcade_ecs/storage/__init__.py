"""What the arcade keeps on disk. docs/files.md describes each format.

How a result is stored: the session's recorder appends a `result` line to the game's recording.
`ScoreStore.import_new` then has `importing` read the new lines, and each becomes a `Row` in
scores.db, where `ranking` says what it counts for. Old recordings are pruned, and then the database
and its backup hold the only copies of their results.

folders      where the files live, and how one is written whole
locks        keeps two arcades from writing one file
settings     config.toml

recording    the format of a recording, and its reader
library      the folder of automatic recordings, and whose they are
snapshots    the cache that lets a long game resume at once

ranking      the one rule for what a result counts for
score_store  the way in to scores.db, for reading and for writing
database     opens, migrates and backs up that file
results      its results, standings and kept values
importing    takes the notes of recordings into it, each exactly once
score_pages  reads what the pages of scores show, with statistics and medals
repair       replaces a database that is lost or damaged
"""
