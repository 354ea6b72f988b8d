"""From what a terminal sends to key and mouse events.

reader       takes text as it comes, waits for what is unfinished, and marks repeats
decoder      cuts the text into characters, sequences and pastes
keys         the events, and what each character or sequence means
long_press   `Control.held`: a long press does more than a tap, where releases are reported
down_and_up  `Control.release`: a key acts as it goes down and as it comes up, in every terminal
"""
