"""What the players of one server share. Nothing here knows of a terminal, or of SSH.

server       admits players, and knows who is here
players    those whom the server knows, with their names and keys
names      what is safe to show, and which names look alike
linking    the codes that link a further key, and the daily games that it has seen
admin      what an operator can ask
backup     packs the server's folder into one file
result_log writes each result to the log
limits     how much each may take
player     one player's visit, with an arcade in a folder of their own
watchable  a game in progress that others can watch
room       a game with several seats, which outlasts its players' visits
room_clock when its game runs: pauses, and the countdown
room_files who has its seats, and the copies of its recording
rooms      finds the room for whoever asks for one
fair_play  what a pause or a dropped link does to a game's place on the lists
top_tens   the best players of each level
daily_lists the lists of its own daily games, and who may see those games
claims     what each player brings to a list, and the list that comes of it
places     one line of a list
served     the games as a server offers them
disk       holds a player's folder to its limit
"""
