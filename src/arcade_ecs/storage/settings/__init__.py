"""config.toml.

file       what it sets, for all games and for each
rebinding  gives controls other keys, and settles the clashes
text       parses it, says why it does not parse, and edits it
"""
