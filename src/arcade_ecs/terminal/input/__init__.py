"""From what a terminal sends to key and mouse events.

reader     takes text as it comes, waits for what is unfinished, and marks repeats
decoder    cuts the text into characters, sequences and pastes
keys       the events, and what each character or sequence means
held       long presses, where the terminal reports releases
sustained  keys that act as they go down and as they come up, in every terminal
"""
