"""The view and its art, which read the world and never change it.

view      the sounds, and the order of the layers
controls  the keys, the mouse and the help
status    the line at the top
scale     where the field lies in a window of any size
scenery   the sky of each pair of waves, the hills and the ground
defences  cities and bases: standing, shielded and burning
enemies   each kind of threat, but for the two large ones, which are in `ships`
players   each defender's name, colour, sight and shots
trails    the line of dots behind a flight
bursts    bursts, and the points that they bring
signs     the wave's banner, the lessons and the bonus
offer     the three cards between waves, with their `icons`
ending    the verdict, and what each player did
"""
