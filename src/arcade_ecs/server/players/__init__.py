"""Who plays here: names, keys, and who is online."""
