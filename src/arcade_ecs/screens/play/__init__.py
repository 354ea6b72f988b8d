"""The scenes of a game that is being played. Begin with `scene`.

scene        `Play`, in which keys become actions and the world becomes frames
controller   what this player may do to the session: all of it when alone, and less in a room
context      what `Play` shares with its helpers and overlays
hints        the line of keys, the remark on ranking, and the help
commands     what a view may ask for besides actions: a new game, a review, files
pointer      the mouse, and whether it or the keys have the aim
scores       looks up where a result stands
kept_values  notices when another window has changed a bankroll or the like
pause        `Paused`, the overlay of a game that stands still
end          `Ended`, the overlay of a game that is over
footers      the lines under a game that is over
details      whether the player keeps the details of end screens open
"""
