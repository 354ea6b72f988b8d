"""From what a terminal sends to key and mouse events.

reader   takes text as it comes, and waits for what is unfinished
decoder  cuts it into characters, sequences and pastes
keys     what each of those means
repeats  marks the repeats that a terminal sends as presses
held     keys that act for as long as they are down
"""
