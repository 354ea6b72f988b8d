"""config.toml.

file       what it sets, for all games and for each
rebinding  gives controls other keys, and settles the clashes
text       parses its text within limits, and edits it
"""
